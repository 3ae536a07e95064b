import re
from functools import cache
from zoneinfo import available_timezones

from django import forms

from leagues.models.players import NAME_LENGTH
from leagues.web.submissions import EditForm


@cache
def time_zones() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class LeagueForm(EditForm):
    name = forms.CharField(label="League name", max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        choices=time_zones, help_text="It decides what date a league night is, and when reports go out."
    )
    is_public = forms.BooleanField(
        label="Anyone can read it",
        required=False,
        help_text="Otherwise it is private: only its secretaries, its bowlers and people with its link can.",
    )


class NewLeagueForm(LeagueForm):
    is_public = forms.TypedChoiceField(  # type: ignore[assignment]
        label="Who can read it",
        choices=[("no", "Only its bowlers, those who run it and people with its link"), ("yes", "Anyone")],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
        help_text="Readers see bowlers’ names, scores and averages. You can change this later.",
        error_messages={"required": "Choose who can read it."},
    )


class SeasonNameForm(EditForm):
    name = forms.CharField(label="Season name", max_length=NAME_LENGTH, help_text="Such as Autumn 2026.")


class SeasonSettingsForm(SeasonNameForm):
    start_time = forms.TimeField(
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text="When a league night begins. Bowlers see it on their home page and in their calendars.",
    )


class NextSeasonForm(SeasonNameForm):
    with_substitutes = forms.BooleanField(
        label="Carry the substitutes over too", required=False, initial=True
    )


def following_name(name: str) -> str:
    """A guess at the next season's name: 2026-27 is followed by 2027-28."""

    def next_year(years: re.Match[str]) -> str:
        end = f"{years[2]}{(int(years[3]) + 1) % 100:02}" if years[2] else ""
        return f"{int(years[1]) + 1}{end}"

    following = re.sub(r"\b(\d{4})(?:([-–/])(\d\d))?\b", next_year, name)
    return following if following != name else ""
