"""What a visitor types to enter, and what the director decides about it."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.dateformat import format as format_date

from leagues.models import EntryRequest
from leagues.models.players import NAME_LENGTH
from leagues.people.forms.sign_ups import ApplicantForm, LineField, check_applicants, note_field
from leagues.people.rules.sign_ups import Applicant
from leagues.rules.wording.phrases import counted
from leagues.tables.questions import Questions
from leagues.tournaments.forms.asking import AskingForm
from leagues.tournaments.forms.entries import squad_choices
from leagues.tournaments.queries.requests import asked_places
from leagues.tournaments.rules.entering import NewBowler, NewEntry, entered_already
from leagues.tournaments.rules.facts import EventFacts, SquadFacts, TournamentFacts
from leagues.tournaments.rules.holding import Holds, Room, Wanted
from leagues.tournaments.rules.recognising import Reach, Recognised

# No squad's key can be one of these.
_NO_SQUAD, _WAIT, _DECLINE = "+", "?", "!"


class _BowlerForm(ApplicantForm):
    def __init__(self, data: Any, *, number: int) -> None:
        super().__init__(data, number=number)
        del self.fields["is_shared"]
        self.fields["asks_privacy"].label = f"Show {'me' if self.is_first else 'them'} as “Ann L.” in public"


class Offer(NamedTuple):
    event: EventFacts
    field: forms.BoundField


class RequestForm(forms.Form):
    """Its bowlers go in order into as many entries of each chosen event as they make."""

    team_name = LineField(label="Team name", max_length=NAME_LENGTH, required=False, help_text="Optional.")
    note = note_field("director")

    def __init__(self, data: Any, *, facts: TournamentFacts, holds: Holds) -> None:
        super().__init__(data, use_required_attribute=False)
        self.events = [event for event in facts.events if not event.is_closed]
        size = max((event.team_size for event in self.events), default=1)
        self.bowlers = [_BowlerForm(data, number=number) for number in range(1, size + 1)]
        self.places: list[Wanted] = []
        if size == 1:
            del self.fields["team_name"]
        for event in self.events:
            choices = [
                (it.key, _offered(it, facts.date, holds.rooms.get((event.key, it.key), Room())))
                for it in event.squads
            ] or [(_NO_SQUAD, "Enter")]
            is_only = len(self.events) == 1
            self.fields[f"event-{event.key}"] = forms.ChoiceField(
                label=event.name,
                choices=choices if is_only else [*choices, ("", "Not this event")],
                initial=choices[0][0] if is_only and len(choices) == 1 else "",
                required=False,
                widget=forms.RadioSelect,
            )

    @property
    def offers(self) -> list[Offer]:
        return [Offer(event, self[f"event-{event.key}"]) for event in self.events]

    @property
    def applicants(self) -> list[Applicant]:
        return [Applicant(**form.cleaned_data) for form in self.bowlers if form.cleaned_data]

    def clean(self) -> None:
        count = sum(form.is_first or form.has_changed() for form in self.bowlers)
        chosen = [
            (event, key) for event in self.events if (key := self.cleaned_data.get(f"event-{event.key}"))
        ]
        for event, key in chosen:
            size, squad = event.team_size, "" if key == _NO_SQUAD else key
            if count % size:
                advice = " Send another form for this event." if count > size else ""
                self.add_error(
                    f"event-{event.key}",
                    f"An entry needs {size} bowlers, and you have named {count}.{advice}",
                )
            for at in range(0, count, size):
                self.places.append(Wanted(len(self.places), event.key, squad, range(at, at + size)))
        if self.events and not (chosen or self.errors):
            self.add_error(f"event-{self.events[0].key}", "Choose what to enter.")
        elif not self.events:
            self.add_error(None, "Every event has closed.")
        check_applicants(self, self.bowlers)

    def values(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data.get(name, "") for name in ("team_name", "note")}
        return typed | {"bowlers": self.applicants, "places": self.places}


def _offered(squad: SquadFacts, day: datetime.date, room: Room) -> str:
    when = format_date(squad.date or day, "D j M") + (f", {squad.time:%H:%M}" if squad.time else "")
    if room.left is None:
        return f"{squad.name} · {when}"
    left = f"{counted(room.left, 'place')} left" if room.left else "full, so join the waiting list"
    return f"{squad.name} · {when} · {left}"


class DecisionForm(AskingForm):
    """Before it is sent, it shows what approving the held places would ask."""

    def __init__(
        self, data: Any, *, request: EntryRequest, facts: TournamentFacts, holds: Holds, reach: Reach
    ) -> None:
        self.places = asked_places(request, facts.events, holds)
        fields, usual = {}, {}
        for place in self.places:
            name, event = f"place{place.wanted.number}", place.event
            squads = dict(squad_choices(event, holds) if event else ())
            if event and not place.turn:  # Its own squad has room for it, even if that is now full.
                squads |= {it.key: it.name for it in event.squads if it.key == place.wanted.squad}
            choices = [(key, f"Approve: {label}") for key, label in squads.items()] or [
                (_NO_SQUAD, "Approve")
            ] * bool(event)
            choices += [(_WAIT, "Keep waiting" if place.turn else "Decide later"), (_DECLINE, "Decline")]
            fields[name] = forms.ChoiceField(label=f"{place.where}: {place.names}", choices=choices)
            fields[name].help_text = (
                f"Number {place.turn} on the waiting list." if place.turn else "Its place is held."
            )
            asked_for = place.wanted.squad or _NO_SQUAD
            usual[name] = asked_for if asked_for in dict(choices) and not place.turn else _WAIT
        super().__init__(usual if data is None else data)
        self.fields |= fields
        self.choices = [self[name] for name in fields]
        self._request, self._events, self._reach = request, facts.events, reach
        self.applicants = [Applicant(**each) for each in request.bowlers]
        self.approved: dict[int, NewEntry] = {}

    @property
    def settled(self) -> list[int]:
        return [
            it.wanted.number for it in self.places if self.cleaned_data[f"place{it.wanted.number}"] != _WAIT
        ]

    def read(self, questions: Questions) -> None:
        typed = {}
        for wanted in (place.wanted for place in self.places):
            if (squad := self.cleaned_data[f"place{wanted.number}"]) not in (_WAIT, _DECLINE):
                name = self._request.team_name if len(wanted.seats) == len(self.applicants) > 1 else ""
                bowlers, key = self._bowlers(wanted.seats), "" if squad == _NO_SQUAD else squad
                typed[wanted.number] = NewEntry(wanted.event, bowlers, name, squad=key)
        # Anyone can type a name, so none is taken for an entrant's unasked.
        found = Recognised(list(typed.values()), self._reach, questions, trusts_names=False)
        repeats = zip(found.entries, entered_already(self._events, found.entries), strict=True)
        self.entries = [entry._replace(is_re_entry=is_repeat) for entry, is_repeat in repeats]
        again = dict.fromkeys(each.title for each in self.entries if each.is_re_entry)
        self.warnings = found.warnings + [f"{it} is entered already, so this is a re-entry." for it in again]
        self.approved = dict(zip(typed, self.entries, strict=True))

    def _bowlers(self, seats: Sequence[int]) -> list[NewBowler]:
        """One who gave no details is reached through whoever sent it."""
        sender = self.applicants[0]
        return [
            NewBowler(
                each.name,
                each.average,
                is_junior=each.is_junior,
                asks_privacy=each.asks_privacy,
                contact=str(each.details) or str(sender.details),
                seat=seat,
            )
            for seat, each in enumerate(self.applicants)
            if seat in seats
        ]
