from django.apps import AppConfig

from games import catalog


class AthleteConfig(AppConfig):
    name = "games.athlete"

    def ready(self) -> None:
        from games.athlete.box import AthleteBox
        from games.athlete.importing import AthleteImporting
        from games.athlete.scoring import AthleteScoring
        from games.athlete.table.play import AthletePlay
        from games.athlete.table.puzzle import PUZZLE
        from games.athlete.table.replay import AthleteReplay
        from games.athlete.table.screen import AthleteScreen

        catalog.register(
            catalog.GameType(
                id=catalog.Kind.ATHLETE.value,
                name=catalog.Kind.ATHLETE.label,
                scoring=AthleteScoring(),
                importing=AthleteImporting(),
                table=catalog.TableSide(AthletePlay(), AthleteScreen(), AthleteReplay(), PUZZLE),
                box=AthleteBox(),
            )
        )
