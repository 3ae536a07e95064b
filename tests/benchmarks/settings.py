import atexit
import os
import shutil
import tempfile

os.environ["BOWLING_DATA_DIR"] = tempfile.mkdtemp(prefix="bowling-benchmark-")
atexit.register(shutil.rmtree, os.environ["BOWLING_DATA_DIR"], ignore_errors=True)

from bowlingsite.settings import *  # noqa: E402, F403

ALLOWED_HOSTS = ["testserver"]
ROOT_URLCONF = "tests.benchmarks.urls"
