"""Old import paths. A program written against a release finds everything where it then was.

`PATHS` is the whole table: a module or package that moved, or `module:name` for one name that moved or was renamed.
Our own code uses none of the old paths.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

PATHS = {
    "accounts.errors": "config.runtime.refusal",
    "accounts.forms.guests": "accounts.forms.families",
    "accounts.models.owned": "accounts.models.player",
    "accounts.services.mail": "accounts.services.keys",
    "config.backups": "config.hosting.backups",
    "config.backups.archive": "config.hosting.backups.archive",
    "config.backups.automatic": "config.hosting.backups.automatic",
    "config.backups.offsite": "config.hosting.backups.offsite",
    "config.backups.restoring": "config.hosting.backups.restoring",
    "config.card_names": "config.ui.card_names",
    "config.catalogues": "config.ui.catalogues",
    "config.charts": "config.ui.charts",
    "config.database": "config.runtime.database",
    "config.database.connections": "config.runtime.database.connections",
    "config.database.copying": "config.hosting.database.copying",
    "config.database.locks": "config.runtime.database.locks",
    "config.database.schema": "config.hosting.database.schema",
    "config.database.sqlite": "config.runtime.database.sqlite",
    "config.database.sqlite.base": "config.runtime.database.sqlite.base",
    "config.database.thread": "config.runtime.database.thread",
    "config.database.trouble": "config.runtime.database.trouble",
    "config.layer": "config.runtime.channel_layer",
    "config.live": "config.runtime.live",
    "config.logs": "config.hosting.logs",
    "config.middleware": "config.hosting.front_door",
    "config.network": "config.hosting.network",
    "config.ops_urls": "config.urls",
    "config.origin": "config.hosting.origin",
    "config.secret_key": "config.hosting.secret_key",
    "config.serving": "config.hosting.serving",
    "config.serving.admission": "config.hosting.serving.admission",
    "config.serving.admission:FewAtATime": "config.hosting.serving.admission:ConcurrencyLimit",
    "config.serving.banner": "config.hosting.serving.banner",
    "config.serving.checks": "config.hosting.serving.checks",
    "config.serving.guards": "config.hosting.serving.guards",
    "config.serving.ports": "config.hosting.serving.ports",
    "config.serving.server": "config.hosting.serving.server",
    "config.serving.static": "config.hosting.serving.static",
    "config.serving.tasks": "config.hosting.serving.tasks",
    "config.site_formats": "config.ui.formats",
    "config.site_formats.en": "config.ui.formats.en",
    "config.site_formats.en.formats": "config.ui.formats.en.formats",
    "config.site_language": "config.ui.language",
    "config.site_manifest": "games.home.views.manifest",
    "config.site_preferences": "accounts.views.preferences",
    "config.site_urls": "config.urls",
    "config.storage": "config.ui.storage",
    "config.templatetags": "config.ui.templatetags",
    "config.templatetags.ui": "config.ui.templatetags.ui",
    "config.templatetags.ui:meld": "games.kort_og_lang.templatetags.kort_og_lang:meld",
    "config.views": "games.backoffice.views",
    "games.bots.coach:contract_in_hand": "games.bots.kort_og_lang.levels:contract_in_hand",
    "games.bots.players:Player": "games.bots.base:Player",
    "games.home.admin": "games.backoffice.admin",
    "games.home.admin.base": "games.backoffice.admin.base",
    "games.home.admin.families": "games.backoffice.admin.families",
    "games.home.admin.ledger": "games.backoffice.admin.ledger",
    "games.home.admin.links": "games.backoffice.admin.base",
    "games.home.admin.users": "games.backoffice.admin.users",
    "games.home.admin_config": "games.backoffice.admin_config",
    "games.home.admin_site": "games.backoffice.admin_site",
    "games.home.admin_site:MISSING_FROM_DJANGO": "config.ui.language:MISSING_FROM_DJANGO",
    "games.home.admin_start": "games.backoffice.start_page",
    "games.home.demo": "games.demo",
    "games.home.demo.cast": "games.demo.cast",
    "games.home.demo.history": "games.demo.history",
    "games.home.demo.loading": "games.demo.loading",
    "games.home.demo.sign_ins": "games.demo.sign_ins",
    "games.home.demo.tables": "games.demo.tables",
    "games.home.demo.tournaments": "games.demo.tournaments",
    "games.home.examples:FITS": "games.athlete.box:FITS",
    "games.home.examples:FitExample": "games.athlete.box:FitExample",
    "games.home.examples:MeldExample": "games.kort_og_lang.box:MeldExample",
    "games.home.examples:RUNS": "games.kort_og_lang.box:RUNS",
    "games.home.examples:SETS": "games.kort_og_lang.box:SETS",
    "games.home.examples:TurnStep": "games.athlete.box:TurnStep",
    "games.home.examples:turn_with_a_hole": "games.athlete.box:turn_with_a_hole",
    "games.home.management": "games.backoffice.management",
    "games.home.management.commands": "games.backoffice.management.commands",
    "games.home.management.commands.check_ledger": "games.backoffice.management.commands.check_ledger",
    "games.home.management.commands.demo": "games.demo.management.commands.demo",
    "games.home.people": "games.people",
    "games.home.people.careers": "games.people.careers",
    "games.ledger.services.games:erase_family": "games.ledger.services.hidden:erase_family",
    "games.home.people.erasing": "games.people.erasing",
    "games.home.people.forms": "games.people.forms",
    "games.home.people.merging": "games.people.merging",
    "games.home.people.my_data": "games.people.my_data",
    "games.home.people.urls": "games.people.urls",
    "games.home.people.views": "games.people.views",
    "games.home.people.views.account": "games.people.views",
    "games.home.people.views.family": "games.people.views",
    "games.home.people.views.players": "games.people.views",
    "games.home.shelf": "games.home.box",
    "games.home.views.home": "games.home.views.pages",
    "games.home.views.rules": "games.home.views.pages",
    "games.ledger.errors": "games.ledger.questions",
    "games.ledger.errors:LedgerError": "config.runtime.refusal:Refused",
    "games.ledger.forms.pad:MedalForm": "games.athlete.pad:MedalForm",
    "games.ledger.house_rules:AthleteRulesForm": "games.athlete.scoring:AthleteRulesForm",
    "games.ledger.house_rules:KortOgLangRulesForm": "games.kort_og_lang.house_rules:KortOgLangRulesForm",
    "games.ledger.kinds:Kind": "games.catalog:Kind",
    "games.ledger.kinds:contract_name": "games.kort_og_lang.wording:contract_name",
    "games.ledger.models.revision": "games.ledger.models.game",
    "games.ledger.queries.players:CONTRACT_GAMES": "games.kort_og_lang.scoring:CONTRACT_GAMES",
    "games.ledger.queries.players:ContractForm": "games.kort_og_lang.scoring:ContractForm",
    "games.ledger.questions:about_medal": "games.athlete.pad:about_medal",
    "games.ledger.services.attendance": "games.ledger.services.pads",
    "games.ledger.services.scorekeeping:award_medal": "games.athlete.pad:award_medal",
    "games.ledger.sheet": "games.ledger.score_sheet",
    "games.ledger.sheet:ABSENT": "games.ledger.sums:ABSENT",
    "games.ledger.sheet:EMPTY": "games.ledger.sums:EMPTY",
    "games.ledger.sheet:Mark": "games.ledger.sums:Mark",
    "games.ledger.sheet:Sheet": "games.ledger.score_sheet:ScoreSheet",
    "games.ledger.sheets.progress": "games.ledger.sheets.services",
    "games.ledger.sheets.progress:latest": "games.ledger.sheets.services:latest_progress",
    "games.ledger.sheets.reading.blanks": "games.kort_og_lang.importing",
    "games.ledger.sheets.reading.captions:SKIP": "games.ledger.sheets.reading.game_names:SKIP",
    "games.ledger.sheets.reading.cells:MEDALS_IN_THE_BOX": "games.athlete.importing:MEDALS_IN_THE_BOX",
    "games.ledger.sheets.reading.finishing": "games.ledger.sheets.reading.files",
    "games.ledger.sheets.reading.house_rules": "games.athlete.importing",
    "games.ledger.sheets.reading.labels": "games.ledger.sheets.reading.cells",
    "games.ledger.sheets.reading.record": "games.ledger.sheets.reading.own_json",
    "games.ledger.sheets.reading.running": "games.ledger.sheets.reading.round_reader",
    "games.ledger.sheets.reading.running:STEPS_FOR_CERTAIN": "games.kort_og_lang.importing:STEPS_FOR_CERTAIN",
    "games.ledger.sheets.reading.scoring": "games.ledger.sheets.reading.round_reader",
    "games.ledger.sheets.reading.scoring:Scoring": "games.ledger.sheets.reading.round_reader:RoundReader",
    "games.ledger.sheets.reading.spreadsheet:LOWEST_LIKELY_TOTAL": (
        "games.ledger.sheets.reading.numbers:LOWEST_LIKELY_TOTAL"
    ),
    "games.ledger.sheets.reading.text:fold": "games.ledger.sheets.reading.text:bare_words",
    "games.ledger.sheets.reading.words:MEDAL_MARKS": "games.ledger.sheets.reading.words:TICKS",
    "games.ledger.templatetags.ledger:entered": "games.ledger.score_sheet:entered",
    "games.ledger.views.pad:CARD_KEYS": "games.kort_og_lang.wording:CARD_KEYS",
    "games.seasons.formula:MEDAL_GAME": "games.rules.athlete:ATHLETE.id",
    "games.seasons.views:ceremony": "games.seasons.ceremony.views:ceremony",
    "games.tables.alarms": "games.tables.unattended.alarms",
    "games.tables.audit": "games.tables.storage.audit",
    "games.tables.consumers": "games.tables.sessions.consumers",
    "games.tables.deadlines": "games.tables.unattended.deadlines",
    "games.tables.duties": "games.tables.unattended.duties",
    "games.tables.errors:Refused": "config.runtime.refusal:Refused",
    "games.tables.errors:Stale": "games.tables.services.locking:Stale",
    "games.tables.events": "games.tables.play",
    "games.tables.flow": "games.tables.storage.memory",
    "games.tables.flow:Flow": "games.tables.storage.memory:TableMemory",
    "games.tables.invitations": "games.tables.queries",
    "games.tables.knocking:may_knock": "games.kort_og_lang.table.play:KNOCKING.seats",
    "games.tables.knocking:window_ends": "games.kort_og_lang.table.play:KNOCKING.window_ends",
    "games.tables.lengths:Preset": "games.ledger.house_rules:Preset",
    "games.tables.lengths:SECONDS_A_MEDAL_TURN": "games.athlete.scoring:SECONDS_A_MEDAL_TURN",
    "games.tables.lengths:SECONDS_A_RUMMY_TURN": "games.kort_og_lang.scoring:SECONDS_A_RUMMY_TURN",
    "games.tables.lengths:TURNS_A_CARD_DEALT": "games.bots.kort_og_lang.length:TURNS_A_CARD",
    "games.tables.lengths:TURNS_A_MEDAL": "games.athlete.scoring:TURNS_A_MEDAL",
    "games.tables.lengths:likely_minutes": "games.ledger.house_rules:likely_minutes",
    "games.tables.lessons": "games.tables.play",
    "games.tables.lessons.athlete": "games.athlete.table.lesson",
    "games.tables.lessons.kort_og_lang": "games.kort_og_lang.table.lesson",
    "games.tables.lessons.script": "games.tables.play",
    "games.tables.records": "games.tables.storage.records",
    "games.tables.replays.narration": "games.tables.replays.replay",
    "games.tables.replays.templatetags": "games.tables.templatetags",
    "games.tables.replays.templatetags.replays": "games.tables.templatetags.tables",
    "games.tables.requests": "games.tables.sessions.requests",
    "games.tables.rows": "games.tables.storage.rows",
    "games.tables.screen.athlete": "games.athlete.table.screen",
    "games.tables.screen.coaching:Direction": "games.kort_og_lang.table.hints:Direction",
    "games.tables.screen.common": "games.tables.screen.screen",
    "games.tables.screen.kort_og_lang": "games.kort_og_lang.table.screen",
    "games.tables.screen.results": "games.tables.screen.screen",
    "games.tables.screen.results:Standing": "games.tables.screen.screen:Standing",
    "games.tables.screen.scene": "games.tables.screen.facts",
    "games.tables.screen.scene:Scene": "games.tables.screen.facts:ScreenFacts",
    "games.tables.screen.words": "games.tables.screen.parts",
    "games.tables.screen.words:EVENTS": "games.tables.screen.screen:EVENTS",
    "games.tables.screen.words:Phrase": "games.tables.screen.parts:Phrase",
    "games.tables.screen.words:REACTIONS": "games.tables.services.waiting:REACTIONS",
    "games.tables.seating": "games.tables.storage.setup",
    "games.tables.seating:Seating": "games.tables.storage.setup:TableSetup",
    "games.tables.seating:seating_of": "games.tables.storage.setup:setup_of",
    "games.tables.services.sitting": "games.tables.services.locking",
    "games.tables.services.sitting:Sitting": "games.tables.services.locking:LockedTable",
    "games.tables.services.sitting:sitting_at": "games.tables.services.locking:lock_table",
    "games.tables.services.unattended:knock_for_robots": "games.tables.services.unattended:move_robots_out_of_turn",
    "games.tables.services.waiting:pass_on_discard": "games.tables.services.waiting:pass_out_of_turn",
    "games.tables.shuffling": "games.tables.services.moves",
    "games.tables.snapshot": "games.tables.storage.snapshot",
    "games.tables.snapshot:RECENT": "games.tables.storage.snapshot:MOST_PARSED",
    "games.tables.snapshot:load_flow": "games.tables.storage.snapshot:load_memory",
    "games.tables.thinking": "games.tables.unattended.thinking",
    "games.tables.viewer": "games.tables.sessions.rights",
    "games.tables.viewer:Viewer": "games.tables.sessions.rights:ScreenRights",
    "games.tables.visit": "games.tables.sessions.session",
    "games.tables.visit:Visit": "games.tables.sessions.session:ScreenSession",
    "games.tournaments.admin.table_views:HIGHEST_TOTAL": "games.ledger.sums:MAX_SCORE",
}
_MODULES_WITH_OLD_NAMES = {old.partition(":")[0] for old in PATHS}


def _find_name(module: str, name: str) -> Any:
    if new := PATHS.get(f"{module}:{name}"):
        return resolve_name(new)
    if new := PATHS.get(module):
        return getattr(import_module(new), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldPaths(MetaPathFinder, Loader):
    """Gives each module in the table a `__getattr__` for what has left it, and stands in for one that is gone."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _MODULES_WITH_OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # an old folder may linger, with nothing but bytecode in it
            return ModuleSpec(name, self, is_package=True)
        spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        assert spec is not None
        vars(module)["__getattr__"] = partial(_find_name, spec.name)
        if spec.loader_state:
            module.__loader__ = spec.loader = spec.loader_state
            spec.loader_state.exec_module(module)


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())
