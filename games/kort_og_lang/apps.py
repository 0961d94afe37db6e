from django.apps import AppConfig

from games import catalog


class KortOgLangConfig(AppConfig):
    name = "games.kort_og_lang"

    def ready(self) -> None:
        from games.kort_og_lang.box import KortOgLangBox
        from games.kort_og_lang.importing import KortOgLangImporting
        from games.kort_og_lang.scoring import KortOgLangScoring
        from games.kort_og_lang.table.play import KortOgLangPlay
        from games.kort_og_lang.table.puzzle import PUZZLE
        from games.kort_og_lang.table.replay import KortOgLangReplay
        from games.kort_og_lang.table.screen import KortOgLangScreen

        catalog.register(
            catalog.GameType(
                id=catalog.Kind.KORT_OG_LANG.value,
                name=catalog.Kind.KORT_OG_LANG.label,
                scoring=KortOgLangScoring(),
                importing=KortOgLangImporting(),
                table=catalog.TableSide(KortOgLangPlay(), KortOgLangScreen(), KortOgLangReplay(), PUZZLE),
                box=KortOgLangBox(),
            )
        )
