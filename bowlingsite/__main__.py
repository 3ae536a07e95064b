"""The command line, for manage.py and for an installed package's `bowlingsite` command."""

import atexit
import gc
import io
import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class


def main() -> None:
    # On its way out Python would search all that was imported for cycles, a third of a short command's time.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, output that goes to a file has an encoding that lacks most alphabets.
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:2] == ["score_file"]:
        # Scoring a file needs no site, database or data folder, and loading them would double its start-up.
        settings.configure()
        load_command_class("scoring", "score_file").run_from_argv(sys.argv)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bowlingsite.settings")
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
