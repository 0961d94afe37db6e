from django.apps import AppConfig

from games import catalog


class HighCardConfig(AppConfig):
    name = "tests.high_card"

    def ready(self):
        from tests.high_card.parts import HIGH_CARD

        catalog.register(HIGH_CARD)
