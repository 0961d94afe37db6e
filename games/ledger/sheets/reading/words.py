"""The words on a score sheet, in English, Swedish and Norwegian. They are listed as `bare_words` leaves them."""

import re
from enum import IntEnum, auto

from django.conf import settings
from django.utils import translation

from games.catalog import GAME_TYPES
from games.ledger.sheets.reading.text import FORMULA_SIGNS, bare_words, remembered


class Heading(IntEnum):
    DATE = auto()
    YEAR = auto()
    MONTH = auto()
    GAME = auto()
    TABLE = auto()
    ROUND = auto()
    PLAYER = auto()
    POINTS = auto()
    TOTAL = auto()
    PLACE = auto()
    WINNER = auto()
    LOSER = auto()
    NOTES = auto()
    STATISTIC = auto()
    OTHER = auto()
    """Known, and not kept: who dealt, how long it took."""


# "Dag", "Vår" (as `var`) and "Summer" are missing on purpose: they are also names, so only their cells can tell.
_HEADINGS = {
    Heading.DATE: "date, dato, datum, when, nar, played, played on, spilt, spelat, day, play date, game date, "
    "date played, spilledato, speldatum, speldag, tidspunkt, tidpunkt, timestamp",
    Heading.YEAR: "year, ar, arstall, artal, season, sesong, sasong",
    Heading.MONTH: "month, maned, manad, mnd",
    Heading.GAME: "game, games, spill, spel, spillet, spelet, game name, game type, type, typ, kortspill, kortspel, "
    "parti, match",
    Heading.TABLE: "table, bord, table no, bord nr, group, gruppe, grupp, session, game no, game nr, game #, "
    "game number, game id, gameid, play id, playid, match id, match no, spill nr, spillnr, spill id, spillnummer, "
    "spel nr, spelnr, spel id, spelnummer, parti nr, kamp, kamp nr",
    Heading.ROUND: "round, rounds, runde, runder, runda, rundor, rond, omgang, omganger, omgangar, omg, rnd, giv, "
    "deal, hand, round no, round nr, round #, runde nr, runda nr, omgang nr",
    Heading.PLAYER: "player, players, name, names, spiller, spillere, spelare, spelar, navn, namn, deltaker, "
    "deltakere, deltager, deltagare, who, hvem, vem, player name, opponent, motstander, motstandare",
    Heading.POINTS: "points, score, scores, pts, poeng, poang",
    Heading.TOTAL: "total, totals, totalt, totaler, tot, sum, sums, summa, s a, totalsum, totalsumma, "
    "sluttsum, slutsumma, til sammen, tilsammen, tillsammans, sammenlagt, sammanlagt, i alt, ialt, result, results, "
    "resultat, sluttresultat, slutresultat, final score, grand total, poengsum, poangsumma, totalpoeng, totalpoang, "
    "subtotal, stilling, stallning, standing, halvtid, half time, mellomresultat, "
    "mellantid, delsum, delsumma, mellomsum, running total, sum totalt, σ",
    Heading.PLACE: "place, rank, position, pos, placing, plass, plassering, plats, placering",
    Heading.WINNER: "winner, winners, won by, vinner, vinnere, vinnare, vinnar, segrare, vant, vann, won, win, "
    "vunnet, vunnit",
    Heading.LOSER: "loser, taper, forlorare",
    Heading.NOTES: "notes, note, comment, comments, remark, remarks, notat, notater, merknad, merknader, kommentar, "
    "kommentarer, anteckning, anteckningar, notering, noteringar, anmarkning, anm, ovrigt, annet, info, where, "
    "location, venue, sted, hvor, stalle, ort, occasion, anledning, weather, varet, vader",
    Heading.STATISTIC: "antall, antal, count, average, avg, mean, snitt, gjennomsnitt, medel, medelvarde, genomsnitt, "
    "wins, seire, seiere, segrar, vinster, diff, difference, differanse, differens, margin, marginal",
    Heading.OTHER: "#, nr, no, id, number, nummer, dealer, giver, gir, givare, ger, deler, delar, cards, cards dealt, "
    "kort, antall kort, antal kort, decks, kortstokker, kortlekar, time, tid, kl, duration, minutes, minutter, "
    "minuter, varighet, weekday, ukedag, veckodag, week, uke, vecka, out, went out, ut, gikk ut, gick ut, "
    "antall spillere, antal spelare, number of players",
}
_QUALIFIED = (Heading.TOTAL, Heading.DATE, Heading.NOTES)
_SUMMARY = re.compile(
    r"\b(?:summary|overview|stats|statistics|standings|totals?|template|rules|sammendrag|oppsummering|oversikt"
    r"|statistikk?|sammenlagt|totalt|maratontabell|mal|mall|regler|sammanfattning|sammanstallning)\b"
)

WENT_OUT = {"out", "ut", "ute", "x", "×"}
NOT_PLAYED = {
    "n/a",
    "#n/a",
    "n.a.",
    "dnp",
    "did not play",
    "ikke med",
    "spilte ikke",
    "inte med",
    "ej med",
    "spelade inte",
}
YES = {"true", "sann", "sant", "yes", "ja", "☑", "✅"}
YES_OR_NO = YES | {"false", "usann", "falskt", "no", "nei", "nej", "☐", "❌"}
TICKS = {"x", "i", "|", "*", "✓", "✔", "✔️", "🏅", "🥇"}
DITTO_MARKS = {'"', '-"-', "”", "-”-", "–”–", "〃", "''", "-''-", "ditto", "do.", "d:o", "same", "samme", "samma"}


@remembered
def _headings() -> dict[str, Heading]:
    lists = [*(game.importing.headings for game in GAME_TYPES.values()), _HEADINGS]
    return {words: role for listed in lists for role in listed for words in listed[role].split(", ")}


@remembered
def heading(text: str) -> Heading | None:
    """What a heading such as `Dato`, `SUM:` or `Total points` stands for."""
    if text.startswith((*FORMULA_SIGNS, "∑")):
        return Heading.TOTAL if text in ("=", "∑") else None
    if text[:1].isdigit():
        return None
    words, by_words = bare_words(text.partition("(")[0]), _headings()
    if words in by_words:
        return by_words[words]
    first, _, rest = words.partition(" ")
    known = by_words.get(first)
    if known in _QUALIFIED and not rest.isdigit():
        return known
    if known in (Heading.PLAYER, Heading.ROUND) and by_words.get(rest) in (Heading.PLAYER, Heading.ROUND):
        return known  # a corner cell: "Runde / spiller"
    return None


@remembered
def headings_in(text: str) -> frozenset[Heading]:
    """What the text's single words stand for: `Sum 2022` has a total."""
    return frozenset(filter(None, map(_headings().get, bare_words(text).split())))


@remembered
def stem(text: str) -> str:
    """The heading without what tells it from its fellows: `Player 2` and `Player B` are `player`."""
    return text if text.startswith(FORMULA_SIGNS) else re.sub(r"(?<=\D) ?(?:# ?)?\d+$| [a-h]$", "", bare_words(text))


@remembered
def taken_apart(text: str) -> tuple[str, Heading | None]:
    """A name, and what a word at either end says of it: `Åse's score`, `Sum Åse` or `Poeng (Åse)`."""
    words = re.sub(r"[():_]| [-–] ", " ", text).split()
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])) if len(words) > 1 else ():
        if word[0] not in FORMULA_SIGNS and (known := _headings().get(bare_words(word))):
            return re.sub("['’][sS]?$", "", " ".join(rest)), known
    return text, None


@remembered
def game_titles() -> dict[str, str]:
    """The game for each of its names, in the site's languages."""
    titles: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles |= {bare_words(str(game.name)): kind for kind, game in GAME_TYPES.items()}
    return titles


@remembered
def game_named(text: str) -> str | None:
    """The game that a title or a cell names, if it names exactly one."""
    if not any(map(str.isalpha, text)):
        return None
    words = bare_words(text)
    if words in game_titles():
        return game_titles()[words]
    named = {kind for title, kind in game_titles().items() if f" {title} " in f" {words} "}
    for kind, game in GAME_TYPES.items():
        named |= {kind for name in game.importing.other_names if re.search(name, words)}
    return named.pop() if len(named) == 1 else None


def names_a_summary(sheet_name: str) -> bool:
    return bool(_SUMMARY.search(bare_words(sheet_name)))
