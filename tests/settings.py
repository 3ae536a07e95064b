import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("BOWLING_")]:
    del os.environ[name]
os.environ["BOWLING_DATA_DIR"] = tempfile.mkdtemp(prefix="bowling-tests-")
atexit.register(shutil.rmtree, os.environ["BOWLING_DATA_DIR"], ignore_errors=True)
# Playwright runs an event loop in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from bowlingsite.settings import *  # noqa: F403
from bowlingsite.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# So that a count of queries does not depend on the clock. A change still shows at once in its own process.
SITE_SETTINGS_SECONDS = 10**9
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads lock each other out as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
