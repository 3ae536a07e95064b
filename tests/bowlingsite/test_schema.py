import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["verify", "migrate"])
def test_data_that_a_newer_version_has_upgraded_is_refused(settings, tmp_path, command):
    settings.DATA_DIR = tmp_path
    MigrationRecorder(connection).record_applied("leagues", "9999_to_come")
    with pytest.raises(CommandError, match="newer version"):
        call_command(command)
