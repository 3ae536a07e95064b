from django.urls import path

from leagues.moving.views import comparing, sheet, steps

_MANAGE = "seasons/<slug:slug>/manage/"

urlpatterns = [
    path("account/move-a-league/", sheet.start, name="move_start"),
    path(f"{_MANAGE}move/", steps.move, name="move"),
    path(f"{_MANAGE}move/sheet/", sheet.sheet, name="move_sheet"),
    path(f"{_MANAGE}move/rules/", steps.rules, name="move_rules"),
    path(f"{_MANAGE}move/schedule/", steps.schedule, name="move_schedule"),
    path(f"{_MANAGE}move/check/", steps.check, name="move_check"),
    path(f"{_MANAGE}compare/", comparing.compare_sheet, name="compare_sheet"),
]
