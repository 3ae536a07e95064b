from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.models import Registration
from leagues.setup.forms.rosters import LeagueBowlerField

_MARKS = ("is_junior", "asks_privacy")


def changed_marks(data: QueryDict, bowlers: Sequence[Registration]) -> dict[int, dict[str, bool]]:
    """The ticks that were changed on the page, by player id. It also sends those that it began with."""
    marks: dict[int, dict[str, bool]] = {}
    for mark in _MARKS:
        ticked, was = set(data.getlist(mark)), set(data.get(f"was_{mark}", "").split())
        for player in (bowler.player_id for bowler in bowlers):
            if (str(player) in ticked) != (str(player) in was):
                marks.setdefault(player, {})[mark] = str(player) in ticked
    return marks


class EraseForm(forms.Form):
    def __init__(self, data: Any, *, bowlers: Sequence[Registration]) -> None:
        super().__init__(data)
        self.fields["player"] = LeagueBowlerField(bowlers, blank={"": "Choose…"}, label="Bowler")
