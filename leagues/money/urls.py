from django.urls import path, re_path

from bowlingsite.front.declaring import served
from leagues.money.views import collecting, files, ledger, payout, statements, terms

_MONEY = "seasons/<slug:slug>/money/"
_NIGHT = f"{_MONEY}collect/<int:week>/"
_printed_pdf = served("files")(files.printed)

urlpatterns = [
    path(_MONEY, ledger.overview, name="books"),
    path(f"{_MONEY}fees/", terms.fees, name="fees"),
    path(f"{_MONEY}collect/", collecting.tonight, name="collect_tonight"),
    path(_NIGHT, collecting.collect, name="collect"),
    path(f"{_NIGHT}teams/<int:team>/", collecting.collect_team, name="collect_team"),
    path(f"{_NIGHT}<slug:name>/", files.printed, name="night_printout"),
    path(f"{_NIGHT}<slug:name>.pdf", _printed_pdf, {"is_pdf": True}, name="night_printout_pdf"),
    path(f"{_MONEY}balances/", ledger.balances, name="balances"),
    path(f"{_MONEY}bowlers/<int:player>/", statements.statement, name="statement"),
    path(f"{_MONEY}ledger/", ledger.ledger_page, name="ledger"),
    path(f"{_MONEY}ledger/<int:number>/reverse/", ledger.reverse_line, name="reverse_line"),
    path(f"{_MONEY}prizes/", terms.prize_list, name="prize_list"),
    path(f"{_MONEY}prizes/figures/", terms.prize_figures, name="prize_figures"),
    path(f"{_MONEY}payout/", payout.payout, name="payout"),
    path(f"{_MONEY}print/<slug:name>/", files.printed, name="money_printout"),
    path(f"{_MONEY}print/<slug:name>.pdf", _printed_pdf, {"is_pdf": True}, name="money_printout_pdf"),
    re_path(
        r"^seasons/(?P<slug>[-a-zA-Z0-9_]+)/money/(?P<name>ledger|balances)\.(?P<extension>csv|xlsx)$",
        files.download,
        name="money_download",
    ),
]
