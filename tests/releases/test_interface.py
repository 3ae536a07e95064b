"""Every name, command, flag and setting of a release is still offered."""

import json

import pytest

from tests.releases import surface
from tests.releases.released import assert_holds, each_release, stored, without_additions
from tests.server import Server

SHOW_SETTINGS = """
import json
from django.conf import settings
print(json.dumps({name: repr(getattr(settings, name)) for name in dir(settings) if name.isupper()}))
"""
# What to set each variable to, the Django setting that it reaches, and what that then holds.
SETTINGS = {
    "BOWLING_DATA_DIR": ("elsewhere", "DATA_DIR", "elsewhere"),
    "BOWLING_SITE_URL": ("https://scores.example.org", "SITE_URL", "scores.example.org"),
    "BOWLING_SMTP_URL": ("smtp://mail.example.org", "SMTP_URL", "mail.example.org"),
    "BOWLING_TIME_ZONE": ("Asia/Tokyo", "TIME_ZONE", "Tokyo"),
    "BOWLING_GAMES_NEED_ACCOUNT": ("1", "GAMES_NEED_ACCOUNT", "True"),
    "BOWLING_ALLOWED_HOSTS": ("one.example,two.example", "ALLOWED_HOSTS", "'two.example'"),
    "BOWLING_TRUSTED_PROXIES": ("127.0.0.0/8", "TRUSTED_PROXIES", "127.0.0.0/8"),
    "BOWLING_SECRET_KEY": ("turkey" * 9, "SECRET_KEY", "turkey"),
    "DATABASE_URL": ("postgres://someone@localhost/lanes", "DATABASES", "lanes"),
    "BOWLING_DATABASE_WAIT": ("1234", "DATABASE_WAIT", "1234"),
    "BOWLING_LOG_REQUESTS": ("1", "LOG_REQUESTS", "True"),
    "BOWLING_DEBUG": ("1", "DEBUG", "True"),
}


@each_release
def test_python_names(release):
    now = surface.python_names()
    for name, parameters in stored(release / "interface.json")["python"].items():
        assert name in now
        if parameters is not None:
            kept, added = now[name][: len(parameters)], now[name][len(parameters) :]
            assert kept == parameters, name
            assert all("=" in each for each in added), f"{name} needs a new argument"


@each_release
def test_commands_and_flags(release):
    assert_holds(surface.commands(), stored(release / "interface.json")["commands"])


@each_release
def test_settings(release, tmp_path):
    names = stored(release / "interface.json")["settings"]
    site = Server(tmp_path, env={name: SETTINGS[name][0] for name in names})
    shown = json.loads(site.manage("shell", "--no-imports", "-c", SHOW_SETTINGS).stdout)
    for name in names:
        _, setting, held = SETTINGS[name]
        assert held in shown[setting], name


@pytest.mark.parametrize("now", [{"a": [{"b": 2}]}, {"a": [{}]}, {"a": []}, {"a": [{"b": 1}] * 2}, {}])
def test_only_additions_are_overlooked(now):
    released = {"a": [{"b": 1}]}
    assert without_additions({"a": [{"b": 1, "c": 2}], "d": 3}, released) == released
    assert without_additions(now, released) != released
