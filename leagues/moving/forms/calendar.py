"""The rest of the season: its nights, its lane assignments and its segments."""

import datetime
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from django import forms

from leagues.moving.draft.periods import Split, printed_once
from leagues.moving.draft.segments import find_period, find_restarts, has_earlier_segment
from leagues.moving.forms.findings import FindingField, value_of
from leagues.moving.schedule_text import InvalidSchedule, PastedWeek, read_schedule
from leagues.moving.services import Calendar
from leagues.moving.weeks import Weeks
from leagues.rules.settings import Rules
from leagues.setup.forms.leagues import SeasonSettingsForm
from leagues.setup.forms.pasting import text_field
from leagues.setup.forms.schedule import ScheduleForm
from leagues.setup.sheets import MAX_CHARACTERS, Sheet

_INTERVALS = (7, 14, 28)


class CalendarForm(ScheduleForm):
    """It starts from what the sheet says. `teams` are names by number, and `week` is the last bowled."""

    start_time = SeasonSettingsForm.base_fields["start_time"]
    text = text_field("Lane assignments", required=False, max_length=MAX_CHARACTERS)

    def __init__(self, data: Any, *, sheet: Sheet, week: int, rules: Rules, teams: Mapping[int, str]) -> None:
        super().__init__(data, first_week=week + 1, initial={})
        self.use_required_attribute = False
        self._sheet, self._week, self._teams = sheet, week, teams
        self.on_sheet: list[PastedWeek] = []
        self.fault = ""
        self.initial.update(self._from_sheet())
        self.fields["text"].widget.attrs["rows"] = 6
        self.fields["restarts"].label = "Or the weeks in which points restart"
        self.fields[
            "restarts"
        ].help_text = "Such as 12, 23, with any that are past. It replaces the choice above."
        restarts = find_restarts(sheet, week, self.initial["weeks"] or 0, rules)
        self.fields["split"] = FindingField("Is the season split?", restarts, None, required=False)
        self.is_mid_split = any(
            min(way["restarts"], default=week + 1) <= week for way in restarts.options.values()
        )
        self._kinds = printed_once(sheet)
        for kind in self._kinds:
            label = f"The teams’ {kind.replace('_', ' ')} on the sheet are for"
            self.fields[kind] = FindingField(
                label, find_period(sheet, kind, week, rules), None, required=False
            )

    @property
    def periods(self) -> list[forms.BoundField]:
        return [self[kind] for kind in self._kinds]

    def _from_sheet(self) -> dict[str, Any]:
        head = self._sheet.head
        date = head.date if head.week in (None, self._week) else None
        if date and self._sheet.schedule:
            try:
                self.on_sheet = self._read(self._sheet.schedule, date)
            except InvalidSchedule as error:
                self.fault = str(error)
        own = self.on_sheet
        gaps = [(later.date - week.date).days for week, later in pairwise(own)]
        return {
            "first_date": date,
            "start_time": head.time,
            "weeks": max(head.weeks or 0, own[-1].number if own else 0) or None,
            "every_days": min(gaps) if gaps and min(gaps) in _INTERVALS else _INTERVALS[0],
            "first_lane": min((fixture.lane for week in own for fixture in week.fixtures), default=1),
            "text": self._sheet.schedule,
        }

    def _read(self, text: str, date: datetime.date) -> list[PastedWeek]:
        return read_schedule(text, self._teams, first_week=self.first_week, first_date=date)

    def clean_restarts(self) -> set[int]:
        return self._week_numbers("restarts", 2)

    def clean(self) -> None:
        if self.errors:
            return
        own, split, typed = self._own_weeks(), self._split(), self.cleaned_data
        if self.errors:
            return
        weeks = Weeks(
            own=own,
            first=self.first_week,
            last=typed["weeks"],
            **{
                name: typed[name]
                for name in ("first_date", "every_days", "first_lane", "holidays", "position_rounds")
            },
        )
        self.calendar = Calendar(weeks, split, typed["start_time"])
        if own and own[-1].number > weeks.last:
            self.add_error("weeks", f"The lane assignments run to week {own[-1].number}.")
        elif any(week.fixtures and week.number in weeks.position_rounds for week in own):
            self.add_error("position_rounds", "One of these weeks already has lane assignments.")
        elif any(week.date in weeks.holidays for week in own):
            self.add_error("holidays", "One of these nights already has lane assignments.")
        else:
            self.check_holidays()

    def _own_weeks(self) -> list[PastedWeek]:
        text = self.cleaned_data["text"]
        try:
            return self._read(text, self.cleaned_data["first_date"]) if text.strip() else []
        except InvalidSchedule as error:
            self.add_error("text", str(error))
            return []

    def _split(self) -> Split:
        typed = self.cleaned_data
        chosen = typed["split"]["restarts"] if typed["split"] else ()
        periods = {kind: typed[kind][kind] for kind in self._kinds if typed[kind]}
        split = Split(self._week, sorted(typed["restarts"] or chosen), periods)
        if not (typed["restarts"] or typed["split"]):
            self.add_error("split", "Choose one of these, or type the weeks.")
        elif has_earlier_segment(self._sheet) and not split.has_restarted:
            self.add_error(
                "restarts", "The sheet’s points have restarted, so give the week in which they did."
            )
        for kind in self._kinds if split.has_restarted else ():
            if kind not in periods:
                self.add_error(kind, "Choose one of these.")
        return split


def as_typed(saved: Mapping[str, Any]) -> dict[str, Any]:
    """A draft's schedule. One that an earlier release saved has a `kind`, and fewer fields."""
    data = {name.removeprefix("pasted-"): value for name, value in saved["data"].items()}
    return (
        {"every_days": "7", "first_lane": "1", "split": value_of({"restarts": []})} | data
        if "kind" in saved
        else data
    )
