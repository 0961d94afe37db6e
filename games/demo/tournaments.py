"""A tournament, played to its end or into one of its rounds."""

from datetime import timedelta

from games.demo.cast import Cast
from games.ledger.models import Game
from games.ledger.services.games import close_game, record_round
from games.rules.reading import Json
from games.tournaments.models import Format, Match, Tournament
from games.tournaments.queries.advancing import next_field
from games.tournaments.queries.progress import Progress
from games.tournaments.services import drawing, entries, lifecycle, rounds


def hold(cast: Cast, name: str, days_ago: int, settings: Json, running_round: int = 0) -> None:
    day = cast.today - timedelta(days=days_ago)
    starts_at = cast.evening(day, 12) if days_ago else None
    tournament = lifecycle.create_tournament(cast.family, name, starts_at=starts_at, **settings)
    entries.enter(tournament, list(cast.skills))
    last = running_round or tournament.round_count + (tournament.format == Format.FINAL)
    for number in range(1, last + 1):
        drawn = drawing.draw_round(tournament, number, preferred=_tie_winners(tournament), seed=number)
        if number == running_round:
            drawing.set_online(drawn, [1])
        rounds.publish(drawn)
        for match in Match.objects.filter(round=drawn, online=False).select_related("game"):
            assert match.game
            unfinished = number == running_round and match.number == 2
            _keep_score(cast, match.game, unfinished=unfinished)
            if not unfinished:
                close_game(match.game, ended_at=cast.evening(day, 12 + number) if days_ago else None)
    if not running_round:
        lifecycle.finish(tournament, at=cast.evening(day, 13 + last))


def _tie_winners(tournament: Tournament) -> list[int]:
    ties = next_field(Progress.of(tournament)).ties
    return [entrant for _, cut in ties for entrant in cut.tied[: cut.open_places]]


def _keep_score(cast: Cast, game: Game, *, unfinished: bool) -> None:
    players = [seat.player for seat in game.participants.select_related("player") if seat.player]
    played = cast.rounds(game.kind, players, game.options)
    for number, scores in enumerate(played[:2] if unfinished else played, start=1):
        out = scores.index(0 if game.rules.lowest_wins else 1)
        record_round(game, number, scores, contract=game.contract_of(number), out=out)
