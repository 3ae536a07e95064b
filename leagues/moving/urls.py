from django.urls import path

from leagues.moving.views import comparing, steps

_MANAGE = "seasons/<slug:slug>/manage/"

urlpatterns = [
    path(f"{_MANAGE}move/", steps.move, name="move"),
    path(f"{_MANAGE}move/sheet/", steps.sheet, name="move_sheet"),
    path(f"{_MANAGE}move/handicap/", steps.handicap, name="move_handicap"),
    path(f"{_MANAGE}move/schedule/", steps.schedule, name="move_schedule"),
    path(f"{_MANAGE}move/check/", steps.check, name="move_check"),
    path(f"{_MANAGE}compare/", comparing.compare_sheet, name="compare_sheet"),
]
