import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from bowlingsite import environment, folders
from bowlingsite.network import likeliest_for_phones
from tests.server import ROOT


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("BOWLING_DEBUG", "maybe", lambda: environment.flag("BOWLING_DEBUG")),
        ("BOWLING_SITE_URL", "scores.example.org", environment.site_url),
        ("BOWLING_SITE_URL", "https://example.org/scores", environment.site_url),
        ("BOWLING_SITE_URL", "https://example.org:port", environment.site_url),
        ("BOWLING_TRUSTED_PROXIES", "nginx", environment.trusted_proxies),
        ("BOWLING_TIME_ZONE", "Chicago", environment.time_zone),
        ("BOWLING_DATABASE_WAIT", "0", lambda: environment.database(ROOT)),
        ("DATABASE_URL", "mysql://ann:hunter2@db/scores", lambda: environment.database(ROOT)),
        ("DATABASE_URL", "postgres://ann:hunter2#@db/scores", lambda: environment.database(ROOT)),
        ("BOWLING_DATA_DIR", str(ROOT / "manage.py" / "data"), folders.data_dir),
    ],
)
def test_a_wrong_setting_is_named_without_its_secret(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as stopped:
        read()
    assert "hunter2" not in str(stopped.value)


def test_every_setting_is_documented():
    def names(*paths):
        text = "".join(path.read_text(encoding="utf-8") for path in paths)
        return set(re.findall(r"\b(?:BOWLING_[A-Z_]+|DATABASE_URL)\b", text))

    assert names(*ROOT.glob("bowlingsite/*.py")) == names(ROOT / "docs" / "settings.md")


@pytest.mark.parametrize(
    ("holds", "kept_in"),
    [("run.py", "home/Bowling Scorekeeper data"), (".git", "program/data"), ("data", "program/data")],
)
def test_only_a_fresh_download_keeps_its_data_outside_its_folder(monkeypatch, tmp_path, holds, kept_in):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "program" / holds).mkdir(parents=True)
    assert folders.usual_data_dir(tmp_path / "program") == tmp_path / kept_in


def test_starting_together_makes_one_secret_key(tmp_path):
    (tmp_path / "secret_key").touch()
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(folders.secret_key, [tmp_path] * 8))
    assert len(key) >= 50


def test_phones_are_offered_the_wifi_address_first():
    adapters = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.5", "192.168.1.20"]
    assert likeliest_for_phones(adapters) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
