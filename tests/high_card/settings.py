"""The site with the third game in it: `manage.py serve --settings tests.high_card.settings`."""

from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.high_card"]
