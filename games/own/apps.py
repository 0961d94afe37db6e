from django.apps import AppConfig

from games import catalog


class OwnConfig(AppConfig):
    name = "games.own"

    def ready(self) -> None:
        from games.own.cupboard import StoredGames

        catalog.register_cupboard(StoredGames())
