from django.urls import path, re_path

from bowlingsite.front.declaring import served
from leagues.pots.views import handouts, live, pay_files, paying, selling, setting_up, sheets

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
    path(f"{_NIGHT}pay/list/", pay_files.printed, name="pot_pay_list"),
    path(
        f"{_NIGHT}pay/list.pdf", served("files")(pay_files.printed), {"is_pdf": True}, name="pot_pay_list_pdf"
    ),
    path(f"{_POTS}bowlers/<int:player>/", paying.own_money, name="pot_money"),
    path(f"{_POTS}ledger/<int:number>/reverse/", paying.reverse_line, name="pot_reverse"),
    re_path(
        r"^seasons/(?P<slug>[-a-zA-Z0-9_]+)/side-action/ledger\.(?P<extension>csv|xlsx)$",
        pay_files.download,
        name="pot_ledger_download",
    ),
]
