import sys

if sys.argv[1:2] == ["score_file"]:
    # Scoring a file needs no site, database or data folder, and loading them would double its start-up.
    INSTALLED_APPS = ["scoring"]
    USE_I18N = False
    LOGGING_CONFIG = None
else:
    from bowlingsite.site_settings import *  # noqa: F403
