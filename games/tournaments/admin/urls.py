from django.urls import URLPattern, path

from accounts.admin_scope import FamilyScopedAdmin
from games.tournaments.admin import desk, entry_views, round_views, table_views

ROUTES = {
    "desk": ("desk/", desk.Desk),
    "seating": ("seating/<int:round_id>/", desk.PrintedSeating),
    "sheets": ("sheets/<int:round_id>/", desk.PrintedSheets),
    "entrants": ("entrants/", entry_views.AddEntrants),
    "link": ("link/", entry_views.ChangeLink),
    "withdraw": ("entrants/<int:entrant_id>/withdraw/", entry_views.Withdraw),
    "rejoin": ("entrants/<int:entrant_id>/rejoin/", entry_views.Rejoin),
    "strike_off": ("entrants/<int:entrant_id>/strike-off/", entry_views.StrikeOff),
    "code": ("entrants/<int:entrant_id>/code/", entry_views.ShowCode),
    "substitute": ("entrants/<int:entrant_id>/substitute/", entry_views.Substitute),
    "draw": ("draw/", round_views.Draw),
    "draft": ("rounds/<int:round_id>/draft/", round_views.EditDraft),
    "modes": ("rounds/<int:round_id>/modes/", round_views.SaveModes),
    "take_back": ("rounds/<int:round_id>/take-back/", round_views.TakeBack),
    "let_stand": ("rounds/<int:round_id>/let-stand/", round_views.LetStand),
    "finish": ("finish/", round_views.Finish),
    "reopen": ("reopen/", round_views.Reopen),
    "result": ("tables/<int:match_id>/result/", table_views.EnterResult),
    "correct": ("tables/<int:match_id>/correct/", table_views.CorrectResult),
    "restart": ("tables/<int:match_id>/restart/", table_views.Restart),
    "stop": ("tables/<int:match_id>/stop/", table_views.Stop),
}


def desk_urls(admin: FamilyScopedAdmin) -> list[URLPattern]:
    views = {name: (f"<int:tournament_id>/{route}", view) for name, (route, view) in ROUTES.items()}
    return [
        path(route, admin.admin_site.admin_view(view.as_view(admin=admin)), name=f"tournaments_tournament_{name}")
        for name, (route, view) in (views | {"forecast": ("forecast/", desk.FormForecast)}).items()
    ]
