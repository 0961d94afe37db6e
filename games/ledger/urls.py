from django.urls import URLPattern, path

from games.ledger.forms.corrections import CorrectionForm, DateForm, PlayersForm, ScoresForm, VoidForm
from games.ledger.views import corrections, history, pad, pad_life, picture, statistics


def _correction(name: str, form_class: type[CorrectionForm]) -> URLPattern:
    arguments = {"form_class": form_class}
    return path(f"<int:game_id>/correct/{name}/", corrections.correct, arguments, name=f"correct_{name}")


app_name = "ledger"
urlpatterns = [
    path("", history.history, name="history"),
    path("new/", pad_life.new_pad, name="new_pad"),
    path("records/", statistics.records, name="records"),
    path("players/", statistics.players, name="players"),
    path("players/<int:player_id>/", statistics.player, name="player"),
    path("players/<int:player_id>/head-to-head/", statistics.head_to_head, name="head_to_head"),
    path("<int:game_id>/", history.game, name="game"),
    path("<int:game_id>/note/", history.note, name="note"),
    path("<int:game_id>/picture/", picture.game_picture, name="picture"),
    path("<int:game_id>/pad/", pad.pad, name="pad"),
    path("<int:game_id>/pad/tv/", pad.tv, name="tv"),
    path("<int:game_id>/pad/enter/", pad.enter, name="enter"),
    path("<int:game_id>/pad/totals/", pad_life.totals, name="totals"),
    path("<int:game_id>/pad/seats/", pad_life.seats, name="seats"),
    path("<int:game_id>/pad/finish/", pad_life.finish, name="finish"),
    path("<int:game_id>/pad/abandon/", pad_life.abandon, name="abandon"),
    path("<int:game_id>/pad/resume/", corrections.resume, name="resume"),
    _correction("scores", ScoresForm),
    _correction("date", DateForm),
    _correction("players", PlayersForm),
    _correction("void", VoidForm),
    path("<int:game_id>/correct/undo/", corrections.undo, name="undo"),
]
