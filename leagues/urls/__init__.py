from leagues.urls import accounts, exchange, nights, reports, setup, sheets, standings, stats

urlpatterns = [
    *sheets.urlpatterns,
    *accounts.urlpatterns,
    *setup.urlpatterns,
    *standings.urlpatterns,
    *nights.urlpatterns,
    *reports.urlpatterns,
    *stats.urlpatterns,
    *exchange.urlpatterns,
]
