"""Who may use each route. This is written apart from the views' own `allow`, so that each checks the other.

In the admin, whose views come in families, a name may hold `*`. The longest name that matches wins.
"""

from fnmatch import fnmatchcase

from tests.walls.visitors import (
    ADMIN,
    ADULT,
    ANYONE,
    GUEST,
    LINK_HOLDER,
    MEMBER,
    NOBODY,
    ORGANISER,
    OWNER,
    SIGNED_IN,
    TV,
    Visitor,
    only,
)


def each(rule, namespace, names):
    return {f"{namespace}:{name}" if namespace else name: rule for name in names.split()}


RULES = {
    **each(ANYONE, "", "health favicon manifest preferences size"),
    "download_backup": ADMIN,
    **each(ADMIN, "check", "page connection mail push"),
    "home": SIGNED_IN,
    **each(ANYONE, "home", "connect rules game_rules"),
    "home:news": GUEST,
    "home:job": only(Visitor.ORGANISER),  # who started it
    #
    **each(ANYONE, "accounts", "login second_step logout code forgotten faces"),
    **each(NOBODY, "accounts", "setup sign_up"),  # the site is set up, and sign-up is off
    "accounts:join": LINK_HOLDER.using(token="invitation_token"),
    "accounts:scan": LINK_HOLDER.using(token="sign_in_token"),
    "accounts:reset": LINK_HOLDER.using(token="reset_token"),
    "accounts:face": only(Visitor.TABLET),
    **each(SIGNED_IN, "accounts", "me lock"),
    "accounts:unlock": SIGNED_IN,
    "accounts:switch": SIGNED_IN.for_the_whole_family(),
    **each(OWNER, "accounts", "details password devices"),
    "accounts:family": MEMBER,
    **each(MEMBER.but_not(Visitor.TABLET), "accounts", "edit_player player_pin revoke_device"),  # the child's own
    **each(ADULT, "accounts", "add_player player player_password player_code make_adult organiser remove_player"),
    **each(ADULT, "accounts", "bring_back family_settings codes invite withdraw share unshare pair_tv unpair_tv"),
    "accounts:leave": GUEST.but_not(Visitor.CHILD, Visitor.TABLET),
    **each(ADMIN, "accounts", "new_family two_factor"),
    **each(OWNER, "people", "my_data delete_account"),
    **each(ADULT, "people", "house_rules claim merge merge_preview erase_child"),
    "people:erase_family": ADULT.and_the_admin(),
    #
    **each(OWNER, "alerts", "mine subscribe unsubscribe"),
    "alerts:of_child": ADULT,
    "alerts:stop": LINK_HOLDER.using(token="stop_token"),
    "alerts:worker": ANYONE,
    "tables:looking": GUEST,
    #
    **each(MEMBER, "tables", "new quick"),
    **each(GUEST, "tables", "tutorial table tv ask devices leave"),
    **each(MEMBER, "puzzles", "today play"),
    "tables:of_game": GUEST,
    "tables:log": GUEST,
    "tables:recap": GUEST,
    "tables:rematch": MEMBER.using(table_id="finished_table"),
    "tables:join_rematch": GUEST.using(table_id="finished_table"),
    "tables:guest_code": ADULT,  # or the table's host
    "tables:seats": GUEST.using(table_id="lobby"),
    **each(ADULT.using(table_id="lobby"), "tables", "set_up close"),  # or the table's host
    "tables:join": LINK_HOLDER.using(table_id="lobby", token="lobby_token"),
    #
    **each(GUEST, "chat", "page latest say read"),
    **each(ADULT, "chat", "remove pin_call"),  # or the message's writer, and the table's host
    #
    **each(MEMBER, "ledger", "history new_pad records players player head_to_head"),
    **each(GUEST.using(game_id="old_game"), "ledger", "game picture"),
    **each(GUEST.using(game_id="pad"), "ledger", "pad tv enter totals seats finish"),
    "ledger:abandon": MEMBER.using(game_id="pad"),
    **each(
        ADULT.using(game_id="old_game"), "ledger", "correct_scores correct_date correct_players correct_void resume"
    ),
    "ledger:undo": ADULT.using(game_id="old_game").posting("amendment"),
    "ledger:note": MEMBER.using(game_id="old_game"),
    **each(ADULT, "own", "games add change"),
    **each(GUEST.using(game_id="old_game"), "replays", "game frame missed download"),
    "rule_sets:index": MEMBER,
    **each(ADULT, "rule_sets", "new edit remove make_usual"),
    **each(ADULT, "sheets", "import preview progress undo export"),
    **each(MEMBER, "seasons", "current hall season ratings review ceremony steer games diploma picture"),
    "seasons:stage": MEMBER.and_a_tv(),
    "seasons:surprise": ADULT,
    "seasons:gained": MEMBER.using(game_id="old_game"),
    #
    "tournaments:list": GUEST,
    **each(GUEST, "tournaments", "tournament screen withdraw"),
    "tournaments:join": MEMBER,
    "tournaments:enter": LINK_HOLDER,
    #
    "tv:home": ANYONE,
    **each(TV, "tv", "now idle table frame tournament"),
    "tv:lobby": TV.using(table_id="lobby"),
    "tv:pad": TV.using(game_id="pad"),
    #
    **each(ORGANISER, "admin", "index jsi18n app_list"),
    "admin:login": ANYONE,  # it only leads on to the start page
    "admin:tournaments_tournament_*": ORGANISER.using(object_id="tournament_id"),
    "admin:tournaments_tournament_delete": ORGANISER.using(object_id="planned_tournament"),
    "admin:seasons_season_*": ORGANISER.using(object_id="season"),
    "admin:seasons_season_preview": ORGANISER.using(object_id="open_season"),
    "admin:seasons_season_delete": NOBODY.and_the_admin().using(object_id="season"),
    "admin:accounts_family_*": ADMIN.using(object_id="family_id", pk="family_id"),
    "admin:accounts_player_*": ADMIN.using(object_id="player_id"),
    "admin:accounts_user_*": ADMIN.using(object_id="user", pk="user"),
    "admin:ledger_game_*": ADMIN.using(object_id="old_game"),
    **each(NOBODY, "admin", "accounts_family_delete accounts_player_add accounts_player_delete"),
    **each(NOBODY, "admin", "accounts_user_add accounts_user_delete ledger_game_add ledger_game_delete"),
    "admin/*/<path:object_id>/": ORGANISER,  # Django's nameless redirect to a change page
    "admin/(?P<url>.*)": NOBODY,
    "admin:autocomplete": NOBODY,
    #
    "ws/check/": ADMIN,
    "ws/family/<int:family_id>/": GUEST.for_the_whole_family().and_a_tv(),
    "ws/table/<int:table_id>/": GUEST,
    "ws/tv/table/<int:table_id>/": TV,
}


def rule_for(route):
    matching = [name for name in RULES if fnmatchcase(route.name, name)]
    return RULES.get(max(matching, key=len, default=None))
