"""Which game a name in a file means: one of the site's, one of the family's own, or one that it could add."""

from collections import Counter
from difflib import get_close_matches

from django.utils.translation import gettext as _

from accounts.names import fold
from games import catalog
from games.catalog import GAME_TYPES, GameType
from games.definition import NAME_LENGTH, Definition, Wins, is_a_name
from games.ledger.sheets import limits
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.interview import GAME, OTHER_GAMES, Interview, OtherGame
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.reading.words import game_named, game_titles

SKIP = "skip"


class GameNames:
    def __init__(self, interview: Interview) -> None:
        self.interview = interview
        self.own = {fold(own.name): catalog.unsaved(own) for own in interview.family.games}
        self.by_key = GAME_TYPES | {game.key: game for game in self.own.values()}
        self.skipped: Counter[str] = Counter()
        self._named: dict[str, GameType | None] = {}
        self._played: dict[str, GameType | None] = {}

    @property
    def given(self) -> GameType | None:
        """The game that the user gave for scores that name none, by itself or by one of its rule sets."""
        chosen = self.interview.rule_set
        return self.by_key.get(self.interview.answers.get(GAME) or (chosen.kind if chosen else ""))

    def named(self, text: str) -> GameType | None:
        """The game that a title or a cell names. Of the family's own, the one with the longest name."""
        if not self.own:
            return GAME_TYPES.get(game_named(text) or "")
        if text not in self._named:
            words = f" {bare_words(text)} "
            own = [game for game in self.own.values() if words.strip() and f" {bare_words(game.key)} " in words]
            longest = max(own, key=lambda game: len(game.key), default=None)
            self._named[text] = self.own.get(fold(text)) or GAME_TYPES.get(game_named(text) or "") or longest
        return self._named[text]

    def names_a_round(self, text: str) -> bool:
        """Whether one of the family's own games has a round of that name."""
        return any(game.importing.round_named(text) for game in self.own.values())

    def ask(self, highest_score: int) -> GameType:
        """The game of scores that name none. The likelier one is offered first."""
        if self.interview.rule_set and self.given:
            return self.given
        if GAME not in self.interview.questions:
            question = _("The file does not say which game this is. Which is it?")
            self.interview.ask(GAME, question, self._choices(highest_score))
        asked = self.interview.questions[GAME]
        return self.by_key[asked.answer or next(iter(self._choices(highest_score)))]

    def of_play(self, name: str, *, doubtful: bool = False, wins: str = "") -> GameType | None:
        """The game of one play in a list of many games, or None if it is skipped. `wins` is what the file says."""
        if name not in self._played:
            self._played[name] = self._find(name, doubtful, wins)
        if other := self.interview.other_games.get(_offer_key(name)):
            other.plays += 1
        if self._played[name] is None:
            self.skipped[name] += 1
        return self._played[name]

    def _find(self, name: str, doubtful: bool, wins: str) -> GameType | None:
        # The whole name must be the family's game: "Yatzy Maxi" is not Yatzy.
        if game := self.own.get(fold(name[:NAME_LENGTH])) or GAME_TYPES.get(game_named(name) or ""):
            return game
        if game := self._offer(name, wins):
            return game
        titles = [*game_titles(), *map(bare_words, self.own)]
        if doubtful or get_close_matches(bare_words(name), titles, cutoff=0.8):
            question = _("Which game is “%(name)s”?") % {"name": excerpt(name)}
            choices = {SKIP: _("Another game: leave it out"), **self._choices()}
            return self.by_key.get(self.interview.ask(f"game:{bare_words(name).replace(' ', '-')}", question, choices))
        return None

    def _offer(self, name: str, wins: str) -> GameType | None:
        """The game as it would be added to the family, if the user has said that it should."""
        key, answers = _offer_key(name), self.interview.answers
        if not is_a_name(short := name[:NAME_LENGTH].strip()):
            return None
        answer = answers.get(key) or (wins if answers.get(OTHER_GAMES) else "")
        offer = OtherGame(key, short, wins, answer if answer in Wins.values else "")
        offer = self.interview.other_games.setdefault(key, offer)
        return catalog.unsaved(Definition(offer.name, offer.answer)) if offer.answer else None

    def _choices(self, highest_score: int = limits.POINTS) -> dict[str, str]:
        def misfit(game: GameType) -> tuple[bool, int]:
            room = (game.importing.race_to or limits.POINTS) - highest_score
            return room < 0, abs(room)

        return {game.key: str(game.name) for game in sorted(self.by_key.values(), key=misfit)}

    def report(self) -> None:
        if self.skipped:
            names = [f"{excerpt(name)} ({count})" for name, count in self.skipped.most_common(5)]
            listed = ", ".join(names + ["…"] * (len(self.skipped) > len(names)))
            remark = _("Plays of other games were skipped: %(count)d. They are of %(names)s.")
            self.interview.warn(remark, count=self.skipped.total(), names=listed)


def _offer_key(name: str) -> str:
    return f"add:{fold(name[:NAME_LENGTH])}"
