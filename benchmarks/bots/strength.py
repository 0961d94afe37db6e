"""One level against another. Each deal is played once from every seat, so that neither cards nor seat favour it."""

from collections.abc import Iterator
from statistics import fmean
from time import process_time
from typing import Any

from benchmarks.bots.results import Result, mean, percentiles_in_ms, ratio
from games.bots import choose
from games.bots.selfplay import count_turns, play_moves
from games.rules.athlete.state import MAX_FREE_PLAYS
from games.rules.kort_og_lang.options import MAX_FIFTHS
from games.rules.kort_og_lang.ready_sets import READY_SETS
from games.rules.moves import Move
from games.rules.reading import Json

MEDIAN_MS, P99_MS = 50, 500


class Match:
    """The games on one deal are not independent, so each deal is one sample: the mean over its seats."""

    def __init__(
        self,
        game_id: str,
        level: str,
        *,
        players: int,
        games: int,
        seed: int,
        options: Json | None = None,
        handicap: int = 0,
    ) -> None:
        self.game_id, self.level, self.players, self.games = game_id, level, players, games
        self.options, self.handicap = options or {}, handicap
        self.seconds: list[float] = []
        deals = [[self._play(seat, seed + deal) for seat in range(players)] for deal in range(games // players)]
        by_deal = ([fmean(figure) for figure in zip(*deal, strict=True)] for deal in deals)
        wins, own, others, ended_out = zip(*by_deal, strict=True)
        self.wins, self.points, self.ended_out = mean(wins), ratio(own, others), mean(ended_out)

    def __str__(self) -> str:
        return f"{self.level} against {self.players - 1} normal, {self.games} games of {self.game_id}"

    def decision_time(self) -> Result:
        median, p99, phrase = percentiles_in_ms(self.seconds)
        text = f"{len(self.seconds)} decisions of {self.level} in turn: {phrase}"
        return Result(text, f"{MEDIAN_MS} and {P99_MS} ms", median <= MEDIAN_MS and p99 <= P99_MS)

    def _play(self, seat: int, seed: int) -> tuple[float, float, float, float]:
        """The seat's share of the win, its total, the others' mean total, and the share of rounds with someone out."""
        levels = [self.level if each == seat else "normal" for each in range(self.players)]
        options = {**self.options, "handicaps": [self.handicap * (each == seat) for each in range(self.players)]}
        outs: list[bool] = []
        for _, end in play_moves(self.game_id, levels, seed, options=options, chooser=self._timed_choice):
            if len(end.scores) > len(outs):
                outs.append(not all(end.hands))
        own = end.totals[seat]
        return (seat in end.winners) / len(end.winners), own, (sum(end.totals) - own) / (self.players - 1), fmean(outs)

    def _timed_choice(self, game_id: str, view: Any, level: str, seed: int) -> list[Move]:
        start = process_time()
        moves = choose(game_id, view, level, seed)
        # Out of turn there is often nothing to decide, which would flatter the median.
        if level == self.level and view.seat == view.turn:
            self.seconds.append(process_time() - start)
        return moves


def athlete(seed: int) -> Iterator[Result]:
    match = Match("athlete", "strong", players=2, games=1000, seed=seed)
    yield Result(f"{match}: wins {match.wins:.1%}", "58%", match.wins.value >= 0.58)
    yield match.decision_time()


def kort_og_lang(seed: int) -> Iterator[Result]:
    match = Match("kort-og-lang", "strong", players=4, games=300, seed=seed)
    yield Result(f"{match}: wins {match.wins:.1%}", "50%", match.wins.value >= 0.5)
    yield Result(f"its share of their points: {match.points:.3f}", "0.80", match.points.value <= 0.8)
    yield match.decision_time()


def easy(seed: int) -> Iterator[Result]:
    for game_id, players, games in (("athlete", 2, 1000), ("kort-og-lang", 4, 300)):
        match = Match(game_id, "easy", players=players, games=games, seed=seed)
        yield Result(f"{match}: wins {match.wins:.1%}")
        for level in ("easy", "normal"):
            turns = [_turns(game_id, [level] * 4, seed + game) for game in range(100)]
            yield Result(f"four {level}, 100 games of {game_id}: {mean(turns):.0f} turns, at most {max(turns)}")


def casual(seed: int) -> Iterator[Result]:
    for game_id, players, low, high in (("athlete", 2, 0.2, 0.35), ("kort-og-lang", 4, 0.08, 0.18)):
        match = Match(game_id, "casual", players=players, games=600, seed=seed)
        yield Result(f"{match}: wins {match.wins:.1%}", f"{low:.0%} to {high:.0%}", low <= match.wins.value <= high)


def ready_sets(seed: int) -> Iterator[Result]:
    for name, options in READY_SETS.items():
        match = Match("kort-og-lang", "strong", players=4, games=100, seed=seed, options=options)
        points, out = match.points, match.ended_out
        yield Result(f"{name}, {match}: wins {match.wins:.1%}")
        yield Result(f"its share of their points: {points:.3f}", "under 1", points.value + points.margin < 1)
        yield Result(f"rounds in which somebody goes out: {out:.1%}", "90%", out.value >= 0.9)
        yield match.decision_time()


def handicaps(seed: int) -> Iterator[Result]:
    for game_id, players, most in (("athlete", 2, MAX_FREE_PLAYS), ("kort-og-lang", 4, MAX_FIFTHS)):
        for handicap in range(1, most + 1):
            match = Match(game_id, "easy", players=players, games=200, seed=seed, handicap=handicap)
            yield Result(f"{match}, with a handicap of {handicap}: wins {match.wins:.1%}")


def _turns(game_id: str, levels: list[str], seed: int) -> int:
    return count_turns(move for move, _ in play_moves(game_id, levels, seed))
