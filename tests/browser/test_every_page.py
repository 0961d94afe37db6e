"""Every page of the site, filled with the demo's data, on a small phone."""

from collections import defaultdict
from http import HTTPStatus
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import resolve, reverse
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from accounts.services import invitations, keys, setup, two_factor
from config.runtime.database.locks import site_lock
from config.runtime.jobs.steps import AT_WORK
from config.runtime.models import Job
from games.alerts.mail import stop_path
from games.alerts.models import Choices
from games.definition import Definition
from games.demo import loading
from games.ledger.models import Source, Status
from games.ledger.rule_sets.models import RuleSet
from games.ledger.services.pads import open_pad
from games.own.services import add_game
from games.puzzles.services import open_todays
from games.tables.chat import services as chat
from games.tables.queries import join_path
from games.tables.services.lobby import open_lobby
from games.tables.services.opening import open_lesson, open_started_table
from games.tv.happenings import happenings
from tests.puzzles.support import set_puzzle
from tests.support.crawling import Crawler, route_names
from tests.support.households import PASSWORD, tv_cookie
from tests.support.pages import GRAVE_VIOLATIONS, OVERHANG, SMALLEST_LARGE_TEXT, grave_violations, small_text

SUPPORT = Path(__file__).parent.parent / "support"
SMALL_TARGETS = (SUPPORT / "small_targets.js").read_text(encoding="utf-8")
NEW_LOOKS = (SUPPORT / "new_looks.js").read_text(encoding="utf-8")
NARROWEST = {"width": 320, "height": 740}
TAP = 44
# These take most of axe's time, so each look is checked once, in both themes.
COLOURS = ["color-contrast", "link-in-text-block"]
CHECK_NEW_LOOKS = f"""async seen => {{
    const newLooks = {NEW_LOOKS}
    const found = newLooks(seen);
    const options = {{ within: [...found.values()], runOnly: {COLOURS} }};
    return [[...found.keys()], found.size ? await ({GRAVE_VIOLATIONS})(options) : []];
}}"""
# As the switch does, but without the cookie, so that the next page begins small. Says whether the page has
# the switch, or is a big screen, which is as large as it can be.
MAKE_LARGE = """() => {
    document.documentElement.dataset.size = "large";
    dispatchEvent(new Event("resize"));
    return document.querySelector("[data-large], .big-screen, .room--tv, .ceremony[data-user='']") !== null;
}"""
# Routes that answer a GET and are left out. Any other must be linked to, or be among the starts below.
LEFT_OUT = {
    *("health", "favicon", "manifest", "alerts:worker", "tables:of_game", "tables:join_rematch"),  # not pages
    *("puzzles:today", "replays:frame", "sheets:progress", "tables:seats", "tables:recap"),  # parts of pages
    *("ledger:picture", "seasons:picture"),  # dialogs
    *("tv:now", "tv:frame"),  # what a TV's pages ask for
    *("tables:log", "seasons:gained"),  # parts of the table
    "accounts:sign_up",  # off by default; it is the set-up link's form
    "check:connection",  # a part, which needs what a script finds out
}


def _starts_for_a_stranger(kari):
    child = kari.family.players.get(name="Ola")
    tournament = kari.family.tournaments.get(finished_at=None)
    return [
        reverse("accounts:login"),
        reverse("home:connect"),
        reverse("tv:home"),
        *(reverse("home:game_rules", args=[kind]) for kind in ("athlete", "kort-og-lang")),
        invitations.invite(kari.family, by=kari),
        keys.sign_in_code(child, kari).path,
        keys.reset_path(kari.user),
        stop_path(Choices.objects.create(user=kari.user, mailbox=kari.user)),
        join_path(open_lobby(kari, "kort-og-lang")),
        tournament.entry_path,
    ]


def _starts_for_an_organiser(kari):
    family, child = kari.family, kari.family.players.get(name="Ola")
    ludo = add_game(family, Definition("Ludo", "places"))
    open_lesson(kari, "athlete")
    visited = open_started_table(family, "athlete", [child, kari], options={}, host=child)
    tables = {(table.kind, table.stage, table.is_lesson): table for table in family.tables.order_by("-pk")}.values()
    live_games = {game.kind: game for game in family.games.filter(source=Source.LIVE, status=Status.FINISHED)}.values()
    return [
        reverse("home"),
        *(reverse("accounts:player", args=[player.pk]) for player in (child, family.players.get(name="Øystein"))),
        reverse("accounts:codes"),
        reverse("accounts:two_factor"),
        RuleSet.objects.create(family=family, kind="kort-og-lang", name="Easter", options={}).get_absolute_url(),
        reverse("accounts:player_code", args=[child.pk]),
        reverse("ledger:totals", args=[open_pad(family, "kort-og-lang", [kari, child], options={}).pk]),
        open_pad(family, ludo.kind, [kari, child], options={}).get_absolute_url(),
        reverse("chat:page", args=[chat.say(visited, child, "Nå er det din tur, mamma!").table_id]),
        reverse("tables:leave", args=[visited.pk]),
        *(table.get_absolute_url() for table in tables),
        open_todays(kari, set_puzzle(family, "kort-og-lang").kind).get_absolute_url(),
        *(game.get_absolute_url() for game in live_games),
        *(reverse("replays:game", args=[game.pk]) for game in live_games),
        *(tournament.get_absolute_url() for tournament in family.tournaments.all()),
    ]


def _starts_for_a_tv(family):
    family.tournaments.get(finished_at=None).save()
    one_of_each = {resolve(each.url).view_name: each.url for each in happenings(family) if each.claim}
    return [reverse("tv:idle"), *one_of_each.values()]


class Sweep:
    def __init__(self, open_page, site):
        self.open_page, self.site = open_page, site
        self.crawler, self.faults, self.looks = Crawler(), [], defaultdict(list)

    def device(self, player=None):
        page = self.open_page(player, size=NARROWEST, locale="sv-SE", has_touch=True)
        page.add_init_script(AXE_SCRIPT)
        page.on("request", lambda request: self._asked_for(request.url))
        page.on("websocket", lambda socket: self._asked_for(socket.url.replace("ws", "http", 1)))
        return page

    def follow_links(self, page, starts):
        for url in self.crawler.pages(page.request, starts):
            self.faults += [f"{url}: {fault}" for fault in _faults(page, url, self.looks)]

    def note_pages_not_reached(self, page):
        """The admin is left to its links: Django gives every model routes that ours refuse."""
        for name, arguments in route_names():
            if name not in self.crawler.answered | LEFT_OUT and not name.startswith("admin:"):
                url = reverse(name, kwargs=dict.fromkeys(arguments, 1))
                if page.request.get(url, max_redirects=0).status != HTTPStatus.METHOD_NOT_ALLOWED:
                    self.faults.append(f"{name}: no link leads here")

    def _asked_for(self, url):
        if not url.startswith(f"{self.site}/"):
            self.faults.append(f"a page asked for {url}")


def _faults(page, url, looks):
    page.goto(url)
    if (overhang := page.evaluate(OVERHANG)) > 0:
        yield f"scrolls {overhang} px sideways"
    yield from (f"small target {target}" for target in page.evaluate(SMALL_TARGETS, TAP)[:3])
    yield from (f"small text {text}" for text in small_text(page)[:3])
    yield from grave_violations(page, without=COLOURS)
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        new, violations = page.evaluate(CHECK_NEW_LOOKS, looks[theme])
        looks[theme] += new
        yield from (f"{theme}: {violation}" for violation in violations)
    yield from (f"when large: {fault}" for fault in _faults_when_large(page))


def _faults_when_large(page):
    if not page.evaluate(MAKE_LARGE):
        yield "no switch"
    if (overhang := page.evaluate(OVERHANG)) > 0:
        yield f"scrolls {overhang} px sideways"
    yield from (f"small text {text}" for text in small_text(page, SMALLEST_LARGE_TEXT, "main")[:3])


def _submit(page, url):
    page.goto(url)
    with page.expect_navigation():
        page.locator("main form button").first.click()


def test_the_sweep_notices_each_kind_of_fault(open_page, server):
    sweep = Sweep(open_page, server.url)
    page = sweep.device()
    flawed = """<!doctype html><html lang="en"><title>Flawed</title><img src="http://localhost/x.png">
        <style>@media (prefers-color-scheme: dark) { p { color: #eee; background: #fff } }</style>
        <p style="width: 900px">Pale in the dark</p><button>Tiny</button><main><p style="font-size: 12px">Fine print"""
    page.route("**/*", lambda route: route.fulfill(body=flawed, content_type="text/html"))
    found = " ".join([*_faults(page, "/", sweep.looks), *sweep.faults])
    for fault in (
        "sideways",
        "small target",
        "small text 12.0 px",
        "when large: no switch",
        "when large: scrolls",
        "when large: small text",
        "image-alt",
        "dark: color-contrast",
        "asked for http://localhost/",
    ):
        assert fault in found


def test_every_page_is_accessible_fits_a_phone_and_asks_only_this_site(open_page, server):
    sweep = Sweep(open_page, server.url)
    stranger = sweep.device()
    sweep.follow_links(stranger, [setup.setup_path()])

    loading.load()
    User.objects.filter(username="kari").update(is_superuser=True)
    kari = User.objects.get(username="kari").players.get()
    sweep.follow_links(stranger, _starts_for_a_stranger(kari))
    page = sweep.device(kari)
    sweep.follow_links(page, _starts_for_an_organiser(kari))

    tv = sweep.device()
    tv.context.add_cookies([tv_cookie(kari.family, server.url, "sv")])
    sweep.follow_links(tv, _starts_for_a_tv(kari.family))

    with site_lock(AT_WORK, shared=True):  # or the server would take the job for dead
        sweep.follow_links(page, [Job.objects.create(title="Kortkveld", done=2500, total=10_000).get_absolute_url()])

    her_face = reverse("accounts:face", args=[kari.pk])
    _submit(page, reverse("accounts:share"))
    sweep.follow_links(page, [reverse("accounts:faces"), her_face])
    _submit(page, her_face)
    sweep.follow_links(page, [reverse("accounts:unlock")])

    two_factor.turn_on(TOTPDevice(user=kari.user))
    kari.user.set_password(PASSWORD)
    kari.user.save()
    stranger.goto(reverse("accounts:login"))
    stranger.fill("[name=username]", "kari")
    stranger.fill("[name=password]", PASSWORD)
    with stranger.expect_navigation():
        stranger.keyboard.press("Enter")
    sweep.follow_links(stranger, [reverse("accounts:second_step")])

    sweep.note_pages_not_reached(sweep.device(kari))
    assert not sweep.faults, "\n".join(sweep.faults)
