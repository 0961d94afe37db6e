"""Who may use each route. This is written apart from the views' own `allow`, so that each checks the other.

A name may end in `*`; an exact name wins over that.
"""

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
    Visitor,
    only,
)


def each(rule, namespace, names):
    return {f"{namespace}:{name}" if namespace else name: rule for name in names.split()}


RULES = {
    **each(ANYONE, "", "health favicon manifest preferences"),
    "download_backup": ADMIN,
    "home": SIGNED_IN,
    **each(ANYONE, "home", "rules game_rules"),
    "home:news": GUEST,
    #
    **each(ANYONE, "accounts", "login logout code forgotten"),
    **each(NOBODY, "accounts", "setup sign_up"),  # the site is set up, and sign-up is off
    "accounts:join": LINK_HOLDER.using(token="invitation_token"),
    "accounts:scan": LINK_HOLDER.using(token="sign_in_token"),
    "accounts:reset": LINK_HOLDER.using(token="reset_token"),
    **each(only(Visitor.TABLET), "accounts", "faces face"),
    **each(SIGNED_IN, "accounts", "me lock"),
    "accounts:unlock": SIGNED_IN,
    "accounts:switch": SIGNED_IN.for_the_whole_family(),
    **each(OWNER, "accounts", "details password devices"),
    "accounts:family": MEMBER,
    **each(MEMBER.but_not(Visitor.TABLET), "accounts", "edit_player player_pin revoke_device"),  # the child's own
    **each(ADULT, "accounts", "add_player player player_password player_code make_adult organiser remove_player"),
    **each(ADULT, "accounts", "bring_back family_settings leave codes invite withdraw share unshare"),
    "accounts:new_family": ADMIN,
    **each(OWNER, "people", "my_data delete_account"),
    **each(ADULT, "people", "house_rules claim merge merge_preview"),
    "people:erase_family": ADULT.and_the_admin(),
    #
    **each(MEMBER, "tables", "new quick"),
    **each(GUEST, "tables", "tutorial table tv ask"),
    "tables:of_game": GUEST,
    "tables:rematch": MEMBER.using(table_id="finished_table"),
    "tables:seats": GUEST.using(table_id="lobby"),
    **each(ADULT.using(table_id="lobby"), "tables", "set_up close"),  # or the table's host
    "tables:join": LINK_HOLDER.using(table_id="lobby", token="lobby_token"),
    #
    **each(ORGANISER, "admin", "index login logout jsi18n app_list"),
    "admin:autocomplete": NOBODY,
    #
    "ws/family/<int:family_id>/": GUEST.for_the_whole_family(),
    "ws/table/<int:table_id>/": GUEST,
}


def rule_for(route):
    prefixes = [name for name in RULES if name.endswith("*") and route.name.startswith(name[:-1])]
    return RULES.get(route.name) or RULES.get(max(prefixes, key=len, default=None))
