from django.apps import AppConfig
from django.core.checks import register

from config.hosting.serving import checks


class ConfigConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        register(checks.check_surroundings, checks.TAG, deploy=True)
