import datetime
import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from leagues.models import Team
from leagues.models.seasons import ROUND_NAME_LENGTH
from leagues.rules.names import one_line
from leagues.rules.points import points_number
from leagues.rules.season.schedule import Fixture
from leagues.rules.settings import MAX_GAMES_A_NIGHT, MAX_WEEKS
from leagues.rules.terms import FORMATS, MAX_FACTOR, Playoff, Terms
from leagues.rules.wording.dates import format_date
from leagues.setup.services.schedule import SchedulePlan
from leagues.tables.dates import readings
from leagues.web.submissions import EditForm
from leagues.web.widgets import DatePicker
from scoring import VARIANTS
from scoring.errors import quoted

_EARLIEST, _LATEST = datetime.date(1900, 1, 1), datetime.date(2200, 1, 1)
_MOST_LANES = 999


def date_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        input_formats=["%Y-%m-%d"],
        widget=DatePicker(),
        validators=[MinValueValidator(_EARLIEST), MaxValueValidator(_LATEST)],
    )


def _read_date(text: str) -> datetime.date:
    if len(meanings := set(readings(text).values())) == 1:
        return meanings.pop()
    raise forms.ValidationError(f"{quoted(text)} is not a date like 2026-12-22 or 22 Dec 2026.")


class ScheduleForm(forms.Form):
    """Asks how to schedule the weeks from `first_week` on."""

    first_date = date_field("First night")
    weeks = forms.IntegerField(label="Weeks in the season", max_value=MAX_WEEKS)
    every_days = forms.TypedChoiceField(
        label="How often",
        coerce=int,
        choices=[(7, "Every week"), (14, "Every two weeks"), (28, "Every four weeks")],
    )
    first_lane = forms.IntegerField(
        min_value=1,
        max_value=_MOST_LANES,
        help_text="Your lowest lane. With 5, matches are on 5–6, 7–8 and so on.",
    )
    holidays = forms.CharField(
        label="Nights off",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text="Dates to skip, such as 2026-12-22, 2026-12-29. They do not count as weeks.",
    )
    position_rounds = forms.CharField(
        required=False,
        max_length=300,
        help_text="Week numbers, such as 8, 16. First meets second, third meets fourth, and so on.",
    )
    restarts = forms.CharField(
        label="Points restart in weeks",
        required=False,
        max_length=300,
        help_text="For a split season. Of 32 weeks, 17 starts the second half. Averages do not restart.",
    )

    def __init__(self, data: Any = None, *, first_week: int, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.first_week = first_week
        self.fields["weeks"].validators.append(MinValueValidator(first_week))
        if first_week > 1:
            self.fields["first_date"].label = f"Date of week {first_week}"

    def clean_holidays(self) -> set[datetime.date]:
        text = re.sub(r",\s*(?=\d{4}(?![-\d]))", " ", self.cleaned_data["holidays"])  # Dec 22, 2026
        text = re.sub(r"(\d{4}-\d\d-\d\d)", r"\1,", text)
        return {_read_date(part.strip()) for part in re.split(r"[,;\n]", text) if part.strip()}

    def clean_position_rounds(self) -> set[int]:
        return self._week_numbers("position_rounds", self.first_week)

    def clean_restarts(self) -> set[int]:
        return self._week_numbers("restarts", max(self.first_week, 2))

    def _week_numbers(self, name: str, first: int) -> set[int]:
        last = self.cleaned_data.get("weeks", MAX_WEEKS)
        words = re.findall(r"[^\s,;]+", self.cleaned_data[name])
        for word in words:
            if not (word.isdecimal() and first <= int(word) <= last):
                raise forms.ValidationError(f"{quoted(word)} is not a week from {first} to {last}.")
        return set(map(int, words))

    def clean(self) -> None:
        if not self.errors:
            self.check_holidays()

    def check_holidays(self) -> None:
        """A mistyped holiday would otherwise be bowled on, unnoticed."""
        first, every_days = self.cleaned_data["first_date"], self.cleaned_data["every_days"]
        for holiday in sorted(self.cleaned_data["holidays"]):
            if holiday < first or (holiday - first).days % every_days:
                self.add_error(
                    "holidays",
                    f"{holiday:%A} {format_date(holiday)} is not a league night: "
                    f"they are {first:%A}s, every {every_days} days from {format_date(first)}.",
                )

    def plan(self) -> SchedulePlan:
        return SchedulePlan(**self.cleaned_data)


class NewWeekForm(forms.Form):
    date = date_field("Date of the new week")
    is_position_round = forms.BooleanField(label="A position round", required=False)


class WeekForm(EditForm):
    date = date_field("Date")
    move_later = forms.BooleanField(label="Move the later weeks with it", required=False)
    is_position_round = forms.BooleanField(label="A position round", required=False)
    restarts = forms.BooleanField(label="Points restart this week", required=False)

    def ask_segment(self, now: int) -> None:
        """Totals that were carried in do not say how many segments they are of."""
        self.fields["segment"] = forms.IntegerField(
            label="Which half or segment is this week in?",
            help_text="2 for a second half. Give 3 if two segments ended before the league moved here.",
            min_value=2,
            max_value=max(now, 10),
            initial=now,
            required=False,
        )


class TermsForm(EditForm):
    """How one week differs from the season's usual night."""

    name = forms.CharField(label="Name of the round", max_length=ROUND_NAME_LENGTH)
    format = forms.ChoiceField(label="Decided by", choices=FORMATS)
    points_factor = forms.DecimalField(
        label="Multiply the points by",
        min_value=0,
        max_value=MAX_FACTOR,
        decimal_places=2,
        help_text="2 makes a 4-point night worth 8. At 0, the week adds no points and no team pins.",
    )
    games = forms.IntegerField(
        label="Games this night",
        required=False,
        min_value=1,
        max_value=MAX_GAMES_A_NIGHT,
        help_text="Leave it empty for the usual number. A longer or shorter night sets no high series.",
    )
    scoring = forms.ChoiceField(
        required=False,
        choices={"": "Same as other weeks"} | {name: variant.label for name, variant in VARIANTS.items()},
    )
    in_averages = forms.BooleanField(
        label="Its games count in averages, highs and awards",
        required=False,
        help_text="Most leagues leave a no-tap night out.",
    )

    def __init__(self, data: Any = None, *, terms: Terms) -> None:
        initial = terms._asdict() | {"points_factor": points_number(terms.points_factor)}
        super().__init__(data, initial=initial | (terms.playoff._asdict() if terms.playoff else {}))
        self.stored = terms
        for name in ("points_factor",) if terms.playoff else ("name", "format"):
            del self.fields[name]

    def terms(self) -> Terms:
        typed = self.cleaned_data
        return Terms(
            points_factor=typed.get("points_factor", self.stored.points_factor),
            in_averages=typed["in_averages"],
            games=typed["games"],
            scoring=typed["scoring"] or None,
            playoff=Playoff(one_line(typed["name"]), typed["format"]) if "name" in typed else None,
        )


class PairingsForm(forms.Form):
    """Edits a week's pairings: a row for each match, and empty ones while there are teams left over."""

    def __init__(
        self, data: Any = None, *, teams: Sequence[Team], fixtures: Sequence[Fixture], lane: int
    ) -> None:
        super().__init__(data, use_required_attribute=False)
        choices = [("", "Nobody"), *((str(team.pk), team.name) for team in teams)]
        left_over = len(teams) - sum(len(fixture.teams) for fixture in fixtures)
        free_lane = max((fixture.lane + 2 for fixture in fixtures), default=lane)
        empty = [Fixture(free_lane + 2 * at, ()) for at in range(max((left_over + 1) // 2, 1))]
        self.count = len(fixtures) + len(empty)
        for row, fixture in enumerate([*fixtures, *empty]):
            self.fields[f"lane{row}"] = forms.IntegerField(
                label=f"Match {row + 1}: first lane",
                min_value=1,
                max_value=32_766,
                required=False,
                initial=fixture.lane,
            )
            for seat, team in zip(("first", "second"), (*fixture.teams, "", ""), strict=False):
                self.fields[f"{seat}{row}"] = forms.TypedChoiceField(
                    label=f"Match {row + 1}: {seat} team",
                    choices=choices,
                    coerce=int,
                    required=False,
                    initial=team,
                )

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{row}"] for name in ("lane", "first", "second")] for row in range(self.count)]

    def clean(self) -> None:
        if self.errors:
            return
        self.fixtures = []
        for row in range(self.count):
            lane, *seats = (self.cleaned_data[f"{name}{row}"] for name in ("lane", "first", "second"))
            if teams := tuple(filter(None, seats)):
                self.fixtures.append(Fixture(lane, teams))
                if not lane:
                    self.add_error(f"lane{row}", "Give a lane.")
