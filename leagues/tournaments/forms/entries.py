"""What the director types about one entry, one bowler, or the divisions."""

from collections.abc import Sequence
from typing import Any

from django import forms

from leagues.models import Entrant
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import DIVISION_LENGTH
from leagues.models.tournaments import CONTACT_LENGTH
from leagues.people.forms.sign_ups import LineField, average_field
from leagues.rules.names import name_key
from leagues.tables.questions import Questions
from leagues.tournaments.formats.entry_lists import placed
from leagues.tournaments.forms.asking import AskingForm
from leagues.tournaments.rules.bands import MOST_BANDS, Band
from leagues.tournaments.rules.entering import NewBowler, NewEntry, in_parts
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts, TournamentFacts
from leagues.tournaments.rules.holding import Holds, Room
from leagues.tournaments.rules.recognising import Reach, Recognised, without_repeats
from leagues.web.submissions import EditForm

ALL_EVENTS = "*"
_NO_SQUAD = "+"


def squad_label(squad: SquadFacts, room: Room) -> str:
    if room.left is None:
        return squad.name
    return f"{squad.name} ({room.left} left)" if room.left else f"{squad.name} (full)"


def squad_choices(event: EventFacts, holds: Holds) -> list[tuple[str, str]]:
    return [(it.key, squad_label(it, holds.rooms.get((event.key, it.key), Room()))) for it in event.squads]


def _name_field(label: str) -> LineField:
    field = LineField(label=label, max_length=NAME_LENGTH, error_messages={"required": "Enter a name."})
    field.widget.attrs["autocomplete"] = "off"
    return field


def _division_field() -> LineField:
    return LineField(max_length=DIVISION_LENGTH, required=False)


class OneEntryForm(AskingForm):
    """A walk-in. The same bowlers can go into the events of their size, or of a part of it."""

    def __init__(
        self,
        data: Any,
        *,
        facts: TournamentFacts,
        event: EventFacts,
        holds: Holds,
        reach: Reach,
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        self.event, self._events, self._reach = event, facts.events, reach
        self._seats = range(event.team_size)
        for seat in self._seats:
            self.fields[f"name{seat}"] = _name_field(
                f"Bowler {seat + 1}" if event.team_size > 1 else "Bowler"
            )
            self.fields[f"average{seat}"] = average_field()
        if event.team_size > 1:
            self.fields["team"] = LineField(label="Team name", max_length=NAME_LENGTH, required=False)
        if squads := squad_choices(event, holds):
            choices = [("", "Choose…"), *squads, (_NO_SQUAD, "None yet")] if len(squads) > 1 else squads
            self.fields["squad"] = forms.ChoiceField(
                choices=choices, error_messages={"required": "Choose a squad."}
            )
        if any(entry.division for entry in event.entries):
            self.fields["division"] = _division_field()
        fitting = [it for it in facts.events if not (it.is_closed or event.team_size % it.team_size)]
        if others := [(it.key, it.name) for it in fitting if it.key != event.key]:
            self.fields["also"] = forms.MultipleChoiceField(
                label="Also enter in", choices=others, required=False, widget=forms.CheckboxSelectMultiple
            )

    @property
    def bowlers(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{seat}"], self[f"average{seat}"]) for seat in self._seats]

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in ("team", "squad", "division", "also") if name in self.fields]

    def read(self, questions: Questions) -> None:
        typed = self.cleaned_data
        bowlers = [
            NewBowler(typed[f"name{seat}"], typed[f"average{seat}"], seat=seat) for seat in self._seats
        ]
        whole = NewEntry(self.event.key, bowlers, typed.get("team", ""))
        squad = "" if typed.get("squad") == _NO_SQUAD else typed.get("squad", "")
        entries = [whole._replace(squad=squad, division=typed.get("division", ""))]
        for event in (each for each in self._events if each.key in typed.get("also", ())):
            entries += [placed(part, event, questions) for part in in_parts(whole, event)]
        found = Recognised(entries, self._reach, questions)
        self.entries, self.warnings = without_repeats(self._events, found.entries, questions), found.warnings


class EventsForm(forms.Form):
    events = forms.MultipleChoiceField(
        label="Enter them in",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="To split teams in order into doubles and singles, tick the teams’ event too. "
        "Nobody is entered twice unless you say so.",
    )

    def __init__(self, data: Any, *, events: Sequence[EventFacts], first: str) -> None:
        super().__init__(data, initial={"events": [first]})
        self.fields["events"].choices = [(each.key, each.name) for each in events]  # type: ignore[attr-defined]
        self.chosen = [
            each for each in events if len(events) == 1 or each.key in (self["events"].value() or ())
        ]


class EntryForm(EditForm):
    def __init__(
        self, data: Any, *, facts: TournamentFacts, event: EventFacts, entry: EntryFacts, holds: Holds
    ) -> None:
        order = {f"place{at}": player for at, player in enumerate(entry.bowlers, 1)}
        super().__init__(data, initial=entry._asdict() | order)
        self._entry, self._places = entry, list(order) if len(order) > 1 else []
        if event.team_size > 1 or entry.name:
            self.fields["name"] = LineField(label="Team name", max_length=NAME_LENGTH, required=False)
        self.fields["division"] = _division_field()
        if event.squads:
            self.fields["squad"] = forms.ChoiceField(
                choices=[*squad_choices(event, holds), ("", "None yet")],
                required=False,
                help_text="In another squad, it needs a new lane." if entry.lane else "",
            )
        bowlers = [(player, facts.bowlers[player].name) for player in entry.bowlers]
        for at, name in enumerate(self._places, 1):
            self.fields[name] = forms.TypedChoiceField(label=f"Bowler {at}", choices=bowlers, coerce=int)

    def clean(self) -> None:
        order = [self.cleaned_data.get(name) for name in self._places]
        if len(set(order)) < len(order):
            raise forms.ValidationError("Give each bowler one place in the order.")

    def values(self) -> dict[str, Any]:
        order = [self.cleaned_data[name] for name in self._places] or self._entry.bowlers
        return {name: self.cleaned_data.get(name, "") for name in ("name", "division", "squad")} | {
            "order": order
        }


class SwapForm(AskingForm):
    def __init__(self, data: Any, *, facts: TournamentFacts, entry: EntryFacts, reach: Reach) -> None:
        super().__init__(data)
        self._reach, bowlers = reach, [(player, facts.bowlers[player].name) for player in entry.bowlers]
        choices = [("", "Choose…"), *bowlers] if len(bowlers) > 1 else bowlers
        self.fields["leaving"] = forms.TypedChoiceField(label="Who leaves", choices=choices, coerce=int)
        self.fields["joining"] = _name_field("Who takes their place")
        self.fields["average"] = average_field()

    def read(self, questions: Questions) -> None:
        bowler = NewBowler(self.cleaned_data["joining"], self.cleaned_data["average"])
        found = Recognised([NewEntry("", [bowler])], self._reach, questions)
        self.entries, self.warnings = found.entries, found.warnings


class BowlerForm(EditForm):
    name = _name_field("Name")
    average = average_field()
    division = _division_field()
    contact = LineField(
        label="Email or phone",
        max_length=CONTACT_LENGTH,
        required=False,
        help_text="Only directors see this.",
    )
    is_junior = forms.BooleanField(label="Under 18: outsiders see a short name", required=False)
    is_in_all_events = forms.BooleanField(label="In all-events", required=False)

    def __init__(self, data: Any, *, entrant: Entrant, facts: TournamentFacts, may_change: bool) -> None:
        initial = forms.model_to_dict(entrant) | forms.model_to_dict(entrant.player, ["name", "is_junior"])
        super().__init__(data, initial=initial)
        self.fields["division"].help_text = "For all-events, and any handicap that goes by division."
        if not may_change:
            del self.fields["name"], self.fields["is_junior"]
        if not facts.all_events or facts.all_events.bowlers is None:
            del self.fields["is_in_all_events"]

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class BandsForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data, use_required_attribute=False)
        self.bands: list[Band] = []
        for at in range(MOST_BANDS):
            self.fields[f"division{at}"] = _division_field()
            self.fields[f"division{at}"].label = f"Division {at + 1}"
            self.fields[f"lowest{at}"] = forms.IntegerField(
                label="From", min_value=0, max_value=9999, required=False
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"division{at}"], self[f"lowest{at}"]) for at in range(MOST_BANDS)]

    def clean(self) -> None:
        for at in () if self.errors else range(MOST_BANDS):
            division, lowest = self.cleaned_data[f"division{at}"], self.cleaned_data[f"lowest{at}"]
            if not division:
                if lowest is not None:
                    self.add_error(f"division{at}", "Name this division.")
            elif any(name_key(band.division) == name_key(division) for band in self.bands):
                self.add_error(f"division{at}", "Another has this name.")
            elif any(band.lowest == (lowest or 0) for band in self.bands):
                self.add_error(f"lowest{at}", "Another starts here.")
            else:
                self.bands.append(Band(lowest or 0, division))
        if not (self.bands or self.errors):
            self.add_error(None, "Name at least one division.")
