"""The real settings, in a throwaway data folder, with cheap passwords and a deck that tests can stack."""

import atexit
import os
import shutil
import tempfile

if "KORTKVELD_TEST_DATA" not in os.environ:
    os.environ["KORTKVELD_DATA"] = tempfile.mkdtemp(prefix="kortkveld-test-")
    atexit.register(shutil.rmtree, os.environ["KORTKVELD_DATA"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES, HTTPS, MIDDLEWARE

if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # no test waits for the disk
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SHUFFLE_SOURCE = "tests.support.shuffles.stacked"
# No test can reach a real push service. See `tests/support/post.py`.
PUSH_HOSTS = os.environ.get("KORTKVELD_TEST_PUSH_HOST", "").split()
PUSH_CONFIGURED = bool(PUSH_HOSTS) or HTTPS
ALERT_DELAY_SECONDS = 1
if "KORTKVELD_TEST_DATA" in os.environ:
    MIDDLEWARE = ["tests.support.middleware.forget_content_types", *MIDDLEWARE]

# For a process that shares the tests' own data folder, and so their secret key and their deck.
WITH_TEST_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.settings", "KORTKVELD_TEST_DATA": "shared"}
