import io
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings as site_settings
from django.contrib.auth.models import User
from django.core.management import call_command

from bowlingsite.backups import archive
from bowlingsite.backups.making import backups_dir, new_name
from bowlingsite.folders import PICTURES_DIR
from leagues.admin import status
from leagues.hosting.forms.backups import SecondFolderForm
from leagues.hosting.queries.second_folder import likely_folders, second_folder
from leagues.hosting.services import second_folder as service
from leagues.management.chores import CHORES
from tests.factories import UserFactory
from tests.sheets import page_text

pytestmark = pytest.mark.django_db
PAGE = "/site/backups/"


@pytest.fixture(autouse=True)
def drive(settings, tmp_path, client, db):
    settings.DATA_DIR, drive = tmp_path / "data", tmp_path / "My Drive"
    settings.DATA_DIR.mkdir()
    drive.mkdir()
    client.force_login(UserFactory(administrator=True))
    return drive


def save(client, folder):
    return page_text(client.post(PAGE, {"folder": str(folder)}, follow=True))


def copies(drive):
    return sorted(drive.glob("Bowling backups/*"))


def nights(count):
    """Nightly backups that the folder has not had, a minute apart."""
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=count + 1)
    service._store(second_folder()._replace(newest=start))
    for old in backups_dir().iterdir():
        old.unlink()
    for night in range(1, count + 1):
        (backups_dir() / f"{new_name('nightly', start + timedelta(minutes=night))}.zip").write_text(
            str(night)
        )


def second_check():
    return next(check for check in status.checks() if check.name == "Second folder")


def test_saving_copies_a_backup_at_once_and_stopping_leaves_it(client, drive):
    said = save(client, drive)
    assert "has been copied" in said
    assert "on the same disk" in said
    [copy] = copies(drive)
    assert archive.is_backup(copy)
    assert list(backups_dir().iterdir()) == []
    assert (str(copy.parent) in second_check().state, second_check().fault) == (True, "")
    save(client, copy.parent)
    assert second_folder().path == copy.parent
    client.post(PAGE, {"action": "stop"})
    assert (second_folder(), copy.exists()) == (None, True)


@pytest.mark.parametrize(
    "pasted", ['"{}" ', "'{}/'", "\u202a{}", "~/My Drive ", r"~/My\ Drive", "$HOME/My Drive", "{uri}"]
)
def test_a_path_is_taken_as_people_paste_it(drive, monkeypatch, pasted):
    monkeypatch.setenv("HOME", str(drive.parent))
    form = SecondFolderForm({"folder": pasted.format(drive, uri=drive.as_uri())})
    assert form.is_valid()
    assert form.cleaned_data["folder"] == drive


def test_synced_folders_that_exist_are_offered(client, drive, monkeypatch):
    monkeypatch.setenv("HOME", str(drive.parent))
    (drive.parent / "Dropbox.txt").touch()
    assert [path for path in likely_folders() if drive.parent in path.parents] == [drive]
    assert f"Use {drive}" in page_text(client.get(PAGE))


def test_a_folder_that_will_not_do_is_refused_and_left_alone(client, drive):
    (drive / "link").symlink_to(site_settings.DATA_DIR)
    (drive / "Bowling backups").touch()
    for folder, why in {
        "backups": "not the whole path",
        drive / "unplugged": "There is no folder",
        drive / ("long" * 100): "could not be copied",
        drive: "could not be copied",
        site_settings.DATA_DIR: "own data folder",
        drive / "link": "own data folder",
        site_settings.STATICFILES_DIRS[0] / "css": "to everyone",
        PICTURES_DIR.parent: "to everyone",
    }.items():
        response = client.post(PAGE, {"folder": str(folder)})
        assert why in page_text(response), folder
        assert f'value="{folder}"' in response.text
    assert (second_folder(), len(list(drive.iterdir()))) == (None, 2)


def test_an_unplugged_drive_is_not_written_to_and_is_caught_up(client, drive):
    save(client, drive)
    nights(3)
    away = drive.rename(drive.with_name("away"))
    drive.mkdir()  # Its mount point stays.
    CHORES["copy to the second folder"](None)
    assert list(drive.iterdir()) == []
    assert "Plug its drive in" in page_text(client.get(PAGE))
    assert not second_check().fault
    service._store(second_folder()._replace(newest=datetime.now(UTC) - timedelta(days=2)))
    assert "overdue. The folder is not there" in second_check().fault

    drive.rmdir()
    away.rename(drive)
    assert [copy.read_text() for copy in service.catch_up()] == ["1", "2", "3"]
    assert (service.catch_up(), second_check().fault, len(copies(drive))) == ([], "", 4)


def test_only_this_sites_own_copies_are_pruned(client, drive):
    save(client, drive)
    theirs = drive / "Bowling backups" / "nightly-2020-01-01-040000-000.zip"
    theirs.touch()
    nights(20)
    service.catch_up()
    old = set(copies(drive))
    assert theirs in old
    assert len(old) in (16, 17)  # The latest 14, and the first of one month or two.

    User.objects.all().delete()  # The site is emptied, and keeps its data folder.
    UserFactory(administrator=True)
    nights(20)
    assert service.catch_up()
    assert old < set(copies(drive))


def test_the_backup_command_copies_too_and_outlasts_an_unplugged_drive(client, drive, tmp_path):
    def backup(*arguments):
        said = io.StringIO()
        call_command("backup", *arguments, stdout=said, stderr=said)
        return said.getvalue()

    save(client, drive)
    assert "Copied to the second folder" in backup()
    backup("--out", tmp_path)
    assert len(copies(drive)) == 2
    shutil.rmtree(drive)
    assert "was not copied" in backup()
    assert (len(list(backups_dir().iterdir())), drive.exists()) == (2, False)
