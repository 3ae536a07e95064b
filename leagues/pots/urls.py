from django.urls import path

from leagues.pots.views import live, paying, selling, setting_up, sheets

_POTS = "seasons/<slug:slug>/side-action/"
_NIGHT = f"{_POTS}<int:week>/"

urlpatterns = [
    path("games/<slug:key>/side-action/", sheets.under_sheet, name="sheet_pots"),
    path(f"{_POTS}set-up/", setting_up.usual_pots_page, name="pot_setup"),
    path(f"{_NIGHT}sell/", selling.selling, name="pot_sell"),
    path(_POTS, live.tonight, name="side_action"),
    path(_NIGHT, live.night_page, name="pot_night"),
    path(f"{_NIGHT}pay/", paying.paying, name="pot_pay"),
]
