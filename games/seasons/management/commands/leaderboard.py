import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import catalog
from games.ledger.sheets.management.families import family_called, no_such_family
from games.seasons.models import FIRST_YEAR, LAST_YEAR, Placing, RankBy, Season
from games.seasons.queries.tables import champions, season_of, table


class Command(BaseCommand):
    help = "Print a family's athlete-of-the-year table."
    requires_migrations_checks = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--family", required=True, metavar="NAME")
        parser.add_argument("--year", required=True, type=int, metavar="YYYY")
        games = f"{', '.join(catalog.GAME_TYPES)}, or the name of a family's own"
        parser.add_argument("--game", metavar="ID", help=f"one game's table instead of the overall one: {games}")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    @catalog.remembering()
    def handle(self, *args: str, **options: Any) -> None:
        if not FIRST_YEAR <= options["year"] <= LAST_YEAR:
            raise CommandError(f"Give the year with four digits, from {FIRST_YEAR} to {LAST_YEAR}.")
        family = family_called(options["family"])
        if family is None:
            raise no_such_family(options["family"])
        season = season_of(family, options["year"])
        game = catalog.named(family, options["game"] or "")
        if options["game"] and game is None:
            keys = ", ".join(game.key for game in catalog.of(family).values())
            raise CommandError(f"{family} has no game called {options['game']!r}. Choose from: {keys}.")
        rows = table(season, game.id if game else "")
        self.stdout.write(json.dumps([_as_json(row) for row in rows]) if options["json"] else _as_text(season, rows))


def _as_json(row: Placing) -> dict[str, object]:
    return {
        "place": row.place,
        "player": row.player.name,
        "points": row.points,
        "wins": row.wins,
        "medals": row.medals,
        "games": row.games,
        "score": row.score,
        "bonus": row.bonus,
    }


def _as_text(season: Season, rows: list[Placing]) -> str:
    lines = [f"{season}, ranked by {RankBy(season.rank_by).label.lower()}"]
    if season.is_closed:
        lines.append(f"Closed. Athlete of the year: {', '.join(player.name for player in champions(season))}")
    if season.crowned_by_hand and rows:
        lines.append("The title was given from memory, and this table did not decide it.")
    if not rows:
        return "\n".join([*lines, "No games count."])
    columns = ["points", "wins", "medals", "games"]
    if season.rank_by != RankBy.POINTS:
        columns.insert(0, "score")
    width = max(len("Player"), *(len(row.player.name) for row in rows))
    lines.append(f"Place  {'Player':<{width}}" + "".join(f"{column.title():>9}" for column in columns))
    for row in rows:
        numbers = "".join(f"{round(getattr(row, column), 2):>9.10g}" for column in columns)
        lines.append(f"{row.place or '-':>5}  {row.player.name:<{width}}{numbers}")
    return "\n".join(lines)
