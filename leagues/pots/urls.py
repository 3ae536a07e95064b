from django.urls import path

from leagues.pots.views import live, paying, selling, setting_up, sheets
from leagues.pots.views import handouts, live, paying, selling, setting_up

_POTS = "seasons/<slug:slug>/side-action/"
_NIGHT = f"{_POTS}<int:week>/"

urlpatterns = [
    path("games/<slug:key>/side-action/", sheets.under_sheet, name="sheet_pots"),
    path(f"{_POTS}set-up/", setting_up.usual_pots_page, name="pot_setup"),
    path(f"{_NIGHT}sell/", selling.selling, name="pot_sell"),
    path(_POTS, live.tonight, name="side_action"),
    path(_NIGHT, live.night_page, name="pot_night"),
    path(f"{_NIGHT}tv/", live.tv, name="pot_tv"),
    path(f"{_NIGHT}wall.pdf", handouts.wall_pdf, name="pot_night_pdf"),
    path(f"{_NIGHT}draw.json", handouts.draw_file, name="pot_draw"),
    path(f"{_NIGHT}pay/", paying.paying, name="pot_pay"),
]
