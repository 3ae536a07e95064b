"""Who is offered a restore, and what a bad file does. tests/releases restores into a running server."""

import json
import threading
import time
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from filelock import FileLock

from bowlingsite.backups import archive, restoring
from bowlingsite.backups.making import back_up, backups_dir
from leagues.accounts.services import first_run_path, invite
from leagues.core.services import writing
from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.services import _people
from leagues.hosting.services.settings import save_settings
from leagues.lanes.services.casual import start_sheet
from leagues.models import League, SiteSettings
from tests.factories import LeagueFactory, RegistrationFactory, SeasonFactory, UserFactory
from tests.releases.released import RELEASES
from tests.sheets import page_text
from tests.writes import acting

pytestmark = pytest.mark.django_db
PAGE = "/site/backups/restore/"


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def administrator(client, db):
    client.force_login(account := UserFactory(administrator=True))
    return account


def is_offered(client):
    return 'name="backup"' in client.get(PAGE).text


def send(client, content, address=PAGE):
    return client.post(address, {"backup": SimpleUploadedFile("backup.zip", content)}, follow=True)


def test_the_first_run_link_is_offered_it_until_there_is_an_account(client):
    assert not is_offered(client)
    assert PAGE in client.get(first_run_path(), follow=True).text
    assert is_offered(client)
    account = UserFactory(administrator=True)
    assert not is_offered(client)
    assert PAGE not in client.get(invite(role="administrator", actor=acting(account)), follow=True).text
    assert not is_offered(client)


@pytest.mark.parametrize(
    "put_to_use", [UserFactory, LeagueFactory, lambda: SeasonFactory(league=League.objects.get())]
)
def test_an_administrator_is_offered_it_over_the_demo_and_casual_games_only(
    client, administrator, put_to_use
):
    demo = SeasonFactory(slug="demo", league__slug="demo-league")
    RegistrationFactory(season=demo, player__uid=_people()[0].uid)
    SeasonFactory(slug="demo-2025", league=demo.league)
    start_sheet(names=["Ada"], scoring="standard", actor=COMMAND_LINE)
    assert is_offered(client)
    assert "The games scored here" in page_text(client.get(PAGE))
    put_to_use()
    assert "This site is in use" in page_text(send(client, (RELEASES[0] / "backup-sqlite.zip").read_bytes()))
    assert User.objects.contains(administrator)


def test_a_real_league_at_the_demos_address_is_in_use(client, administrator):
    RegistrationFactory(season=SeasonFactory(slug="demo", league__slug="demo-league"))
    assert not is_offered(client)


@pytest.fixture
def _really_restoring(transactional_db, django_db_blocker):
    with django_db_blocker.unblock():  # A restore opens the backup as a second database.
        yield


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("_really_restoring")
def test_a_write_that_is_under_way_is_not_lost(client, administrator, monkeypatch):
    monkeypatch.setenv("PATH", "")  # With no pg_dump, the before-restore backup shares the restore's locks.
    kept, begun = back_up("backup").path.name, threading.Event()

    def start_a_league():
        with transaction.atomic():
            LeagueFactory()
            begun.set()
            time.sleep(2)
        connection.close()

    (writer := threading.Thread(target=start_a_league)).start()
    begun.wait()
    said = client.post(PAGE, {"kept": kept}).text
    writer.join()
    assert (League.objects.count(), "come into use meanwhile" in said) == (1, True)


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("_really_restoring")
def test_a_form_that_waited_for_it_does_not_change_the_restored_data(client, administrator, monkeypatch):
    monkeypatch.setenv("PATH", "")
    league = LeagueFactory(is_public=False)
    kept = back_up("backup").path.name
    League.objects.update(slug="demo-league")  # So the demo here has the id of a real league there.
    RegistrationFactory(season=SeasonFactory(slug="demo", league=league), player__uid=_people()[0].uid)
    other_tab, replies = Client(), []
    other_tab.force_login(administrator)

    def open_the_demo():
        form = {"name": league.name, "time_zone": league.time_zone, "is_public": "on"}
        replies.append(other_tab.post("/leagues/demo-league/settings/", form))
        connection.close()

    writer, begun = threading.Thread(target=open_the_demo), threading.Event()
    monkeypatch.setattr(writing, "limit_waiting", begun.set)

    def while_it_holds_the_database(name):
        writer.start()
        begun.wait(2)  # On SQLite the writer is held before it gets that far.

    monkeypatch.setattr(restoring, "back_up", while_it_holds_the_database)
    assert client.post(PAGE, {"kept": kept}).status_code == 302
    writer.join()
    assert not League.objects.get().is_public
    assert "A backup has just been restored" in replies[0].text


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("_really_restoring")
def test_the_site_keeps_its_own_address_and_what_the_backup_never_chose(client, administrator, monkeypatch):
    monkeypatch.setenv("PATH", "")
    save_settings({"public_address": "https://old.example.org"}, actor=COMMAND_LINE)
    kept = back_up("backup").path.name
    own = {"public_address": "https://new.example.org", "time_zone": "Asia/Tokyo", "games_need_account": True}
    save_settings(own, actor=COMMAND_LINE)
    there = {"HTTP_HOST": "new.example.org"}
    client.cookies["csrftoken"] = "a" * 32
    assert client.post(PAGE, {"kept": kept}, **there).status_code == 302
    assert "use https://new.example.org" in page_text(client.get(PAGE, **there))
    assert SiteSettings.objects.values(*own).get() == own
    assert len(list(backups_dir().glob("before-restore-*"))) == 1


def test_a_bad_file_changes_nothing_and_is_explained_plainly(client, administrator, tmp_path, monkeypatch):
    good = RELEASES[0] / "backup-sqlite.zip"

    def changed(database=None, **fields):
        with ZipFile(good) as old:
            manifest = json.loads(old.read("manifest.json")) | fields
            database = database or old.extract("bowling.sqlite3", tmp_path)
        database = tmp_path / database
        manifest = archive.Manifest(**manifest | {"sha256": archive.sha256(database)})
        archive.write(tmp_path / "changed.zip", manifest=manifest, database=database, key=None)
        return (tmp_path / "changed.zip").read_bytes()

    (tmp_path / "text").write_text("Not a database. " * 100)
    monkeypatch.setenv("PATH", str(tmp_path))
    for content, why in [
        (b"", "That file is empty"),
        (b"Name,Score", "is not a backup"),
        (good.read_bytes()[:-100], "is damaged"),
        (changed("text"), "is damaged"),
        (changed(migrations=["leagues.9999_to_come"]), "newer version"),
        ((RELEASES[0] / "backup-postgresql.zip").read_bytes(), "ran on PostgreSQL"),
    ]:
        said = page_text(send(client, content))
        assert why in said
        assert [words for words in (" --", "DATABASE_URL", ".unfinished") if words in said] == []
    assert (User.objects.get(), list(backups_dir().iterdir())) == (administrator, [])


def test_one_restore_runs_at_a_time(client, administrator, tmp_path):
    with FileLock(tmp_path / "restore.lock"):
        assert "being restored now" in page_text(send(client, b"anything"))


def test_the_form_takes_more_than_other_requests_and_says_what_to_do_past_that(
    client, administrator, settings
):
    settings.LARGEST_REQUEST, settings.LARGEST_RESTORE = 1000, 5000
    action = client.get(PAGE).context["action"]
    assert send(client, b"x" * 2000).status_code == 413
    assert "is not a backup" in page_text(send(client, b"x" * 2000, action))
    assert "too large to send" in send(client, b"x" * 6000, action).text


def test_only_a_backup_in_the_backups_folder_can_be_named(client, administrator, tmp_path):
    (backups_dir() / "from home (1).zip").touch()
    (tmp_path / "other.zip").touch()
    assert 'value="from home (1).zip"' in client.get(PAGE).text
    assert "no longer kept" in client.post(PAGE, {"kept": "../other.zip"}).text
