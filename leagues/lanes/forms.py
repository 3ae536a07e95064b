import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from leagues.lanes.queries.averages import averages_for
from leagues.lanes.rules.forecast import Named
from leagues.lanes.services.baker import MOST_TEAMS, Ball, NewTeam, balls_to_give
from leagues.lanes.services.casual import MOST_BOWLERS
from leagues.lanes.services.lineups import Newcomer
from leagues.models import Game, Player, Registration, Side
from leagues.models.players import NAME_LENGTH
from leagues.rules.baker import TEAM_SIZES, thrower
from leagues.rules.facts import VACANCIES
from leagues.rules.match.lineups import Place
from leagues.rules.match.turns import LEAVE_KEY, SheetLine
from leagues.rules.names import name_key, one_line
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.lineups import with_average
from leagues.setup.services.rosters import NewSubstitute
from leagues.web.submissions import EditForm
from scoring import VARIANTS

TOKEN = re.compile(r"[0-9A-Za-z_-]{1,32}")
_KEY = re.compile(r"[!-~]{1,40}")
_NUMBER = re.compile(r"[0-9]{1,18}")
_POSITION = re.compile(r"([0-9]{1,2}-[0-9]-[0-9]{1,2}r?)?")
_NEW = "new"
_ABSENT = "absent"
_BOWLING = "1-10"


class PostedEntry(NamedTuple):
    token: str
    follows: str
    key: str
    seen_game: int | None
    seen_change: int | None
    named: Named | None


def _number(text: str) -> int | None:
    return int(text) if _NUMBER.fullmatch(text) else None


def read_entry(data: QueryDict) -> PostedEntry | None:
    """Read a key press. It is not a Form: no person types these fields, and a ball should not pay for one."""
    key = data.get("key", "")
    if key == "deck":
        key = LEAVE_KEY + ",".join(data.getlist("standing"))
    seen = _number(data.get("game", "")), _number(data.get("change", ""))
    bowler, at = _number(data.get("bowler", "")), data.get("at", "")
    if ("bowler" in data and bowler is None) or not _POSITION.fullmatch(at):
        return None
    named = None if bowler is None else Named(bowler, at)
    entry = PostedEntry(data.get("id", ""), data.get("follows", ""), key, *seen, named)
    is_whole = TOKEN.fullmatch(entry.token) and TOKEN.fullmatch(entry.follows) and _KEY.fullmatch(key)
    return entry if is_whole and entry.token != entry.follows else None


def _name_field(label: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=False, widget=widget)


class StartForm(forms.Form):
    scoring = forms.ChoiceField(
        choices=[(name, each.label) for name, each in VARIANTS.items()], required=False
    )

    def __init__(self, data: QueryDict | None = None, own: Sequence[Player] = ()) -> None:
        """`own` are the account's bowlers. If there is just one, the form starts with them."""
        super().__init__(data, initial={"bowler_1": own[0].name, "own": [own[0].pk]} if len(own) == 1 else {})
        self._own = {str(player.pk): player for player in own}
        self.fields["own"] = forms.MultipleChoiceField(
            label="Your practice",
            choices={pk: f"Count {player.name}’s games" for pk, player in self._own.items()},
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "invalid_choice": "You are no longer signed in as that bowler. Sign in, or start as a guest."
            },
        )
        self._add_name_fields()

    def _add_name_fields(self) -> None:
        for number in range(1, MOST_BOWLERS + 1):
            self.fields[f"bowler_{number}"] = _name_field(f"Bowler {number}")

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("bowler_")]

    @property
    def names(self) -> list[str | Player]:
        """A ticked bowler stands in place of their name."""
        ticked = {name_key(player.name): player for player in self._ticked}
        return [ticked.get(name_key(name), name) for name in self._typed]

    @property
    def _typed(self) -> list[str]:
        return [one_line(name) for field in self.name_fields if (name := self.cleaned_data.get(field.name))]

    @property
    def _ticked(self) -> list[Player]:
        return [self._own[pk] for pk in self.cleaned_data.get("own", ())]

    @property
    def has_many(self) -> bool:
        return any(field.value() for field in self.name_fields[4:])

    def clean(self) -> None:
        if self.errors:
            return
        if not self._typed:
            self.add_error("bowler_1", "Enter at least one bowler’s name.")
            return
        for player in self._ticked:
            rows = sum(name_key(name) == name_key(player.name) for name in self._typed)
            if not rows:
                self.add_error("own", f"No bowler is called {player}. Enter that name, or untick this.")
            elif rows > 1:
                self.add_error("own", f"Which one is you? Change the name of any other {player}.")


class CorrectionForm(forms.Form):
    text = forms.CharField(
        label="Balls",
        max_length=20,
        help_text="Such as X, 7/ or 9-, or S8/ for a split. Later frames stay as they were bowled.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "autofocus": True}),
    )
    was = forms.CharField(max_length=20, required=False)
    player = forms.IntegerField(required=False)


class BowlerForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(each, each) for each in ("add", "rename", "leave", "sit-out", "return", "claim", "disown")]
    )
    position = forms.IntegerField(min_value=1, max_value=1000, required=False)
    name = _name_field("Name")


class LineupForm(EditForm):
    later_too = forms.BooleanField(
        label="Use this lineup for the later games too", required=False, initial=True
    )
    new_name = _name_field("New substitute’s name")
    new_average = forms.IntegerField(
        label="Their average, if known", min_value=0, max_value=MAX_SCORE, required=False
    )

    def __init__(self, data: QueryDict | None, *, side: Side, games: Sequence[Game]) -> None:
        super().__init__(data)
        self._positions = [game.position for game in games]
        self._statuses: dict[str, str] = {}
        bowlers = self._bowler_choices(side, games[0].season_id)
        for game in games:
            taking_part = _ABSENT if game.status == _ABSENT else f"{game.first_frame}-{game.last_frame}"
            self._statuses[str(game.player_id)] = taking_part
            self.fields[f"who_{game.position}"] = forms.ChoiceField(
                label=f"Position {game.position}",
                choices=bowlers,
                required=False,
                initial=None if game.status in VACANCIES else game.player_id,
            )
            self.fields[f"how_{game.position}"] = forms.ChoiceField(
                label=f"Status {game.position}",
                choices=self._status_choices(games),
                initial=taking_part,
            )

    @staticmethod
    def _bowler_choices(side: Side, season_id: int | None) -> list[Any]:
        averages = averages_for(side.match) if side.match else {}
        groups: dict[str, list[tuple[int, str]]] = {"Roster": [], "Substitutes": [], "Other teams": []}
        registrations = Registration.objects.filter(season=season_id or 0).order_by("player__name")
        for player, name, team in registrations.values_list("player", "player__name", "team"):
            group = "Roster" if team == side.team_id else "Other teams" if team else "Substitutes"
            groups[group].append((player, with_average(name, averages.get(player))))
        return [
            ("", "Vacant"),
            (_NEW, "New substitute"),
            *((group, names) for group, names in groups.items() if names),
        ]

    @staticmethod
    def _status_choices(games: Sequence[Game]) -> list[tuple[str, str]]:
        choices = {_BOWLING: "Bowling", _ABSENT: "Absent"}
        choices |= {f"{frame}-10": f"From frame {frame} (late)" for frame in range(2, 11)}
        choices |= {f"1-{frame}": f"To frame {frame} (stopped)" for frame in range(1, 10)}
        for frames in (f"{game.first_frame}-{game.last_frame}" for game in games):
            choices.setdefault(frames, f"Frames {frames}")
        return list(choices.items())

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"who_{position}"], self[f"how_{position}"]) for position in self._positions]

    def clean(self) -> None:
        new = [who for who, _ in self.rows if self.cleaned_data.get(who.name) == _NEW]
        if len(new) > 1:
            self.add_error(new[1].name, "Add one new substitute at a time.")
        elif new and not self.cleaned_data.get("new_name"):
            self.add_error("new_name", "Enter the new substitute’s name.")
        elif self.cleaned_data.get("new_name") and not new:
            self.add_error("new_name", "Choose “New substitute” in the position that they bowl in.")

    @property
    def places(self) -> list[Place]:
        """The lineup. The newcomer's position is empty in it, as they have no id yet."""
        places = []
        for who_field, how_field in self.rows:
            who, how = self.cleaned_data[who_field.name], self.cleaned_data[how_field.name]
            is_left_over = who_field.name in self.changed_data and how_field.name not in self.changed_data
            # A status belongs to a bowler. Beside someone else, it is left over from whom they replace.
            if is_left_over or (who == _NEW and how == _ABSENT):
                how = self._statuses.get(who, _BOWLING)
            first, last = map(int, (_BOWLING if how == _ABSENT else how).split("-"))
            places.append(Place(_number(who), how == _ABSENT, first, last))
        return places

    @property
    def newcomer(self) -> Newcomer | None:
        data = self.cleaned_data
        for position, (who, _) in enumerate(self.rows, 1):
            if data[who.name] == _NEW:
                return Newcomer(position, NewSubstitute(data["new_name"], data["new_average"]))
        return None


def _bowlers_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=f"One on each line: from {TEAM_SIZES[0]} to {TEAM_SIZES[-1]}. Five is usual.",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 5, "autocomplete": "off", "autocapitalize": "words"}),
    )


def _lines(text: str) -> list[str]:
    return [name for line in text.splitlines() if (name := one_line(line))]


class BakerStartForm(StartForm):
    def _add_name_fields(self) -> None:
        for number in range(1, MOST_TEAMS + 1):
            self.fields[f"team_{number}"] = _name_field(f"Team {number}’s name, if it has one")
            self.fields[f"bowler_{number}"] = _bowlers_field(f"Team {number}’s bowlers, in order")

    @property
    def team_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"team_{number}"], field) for number, field in enumerate(self.name_fields, 1)]

    @property
    def has_many(self) -> bool:
        return any(field.value() for pair in self.team_fields[1:] for field in pair)

    @property
    def _typed(self) -> list[str]:
        return [name for field in self.name_fields for name in _lines(self.cleaned_data[field.name])]

    @property
    def teams(self) -> list[NewTeam]:
        typed = ([self.cleaned_data[field.name] for field in pair] for pair in self.team_fields)
        bowlers = iter(self.names)
        return [
            NewTeam(name or f"Team {number}", [next(bowlers) for _ in _lines(text)])
            for number, (name, text) in enumerate(typed, 1)
            if name or text
        ]


class BakerTeamForm(forms.Form):
    team = _name_field("Team’s name")
    bowlers = _bowlers_field("Its bowlers, in order")

    @property
    def new_team(self) -> NewTeam:
        return NewTeam(self.cleaned_data["team"], _lines(self.cleaned_data["bowlers"]))


class _NewBowlerForm(forms.Form):
    """`present` are the names that its user can see, which a new bowler may not repeat."""

    def __init__(self, data: QueryDict | None, present: Iterable[str], label: str, prefix: str = "") -> None:
        super().__init__(data, prefix=prefix)
        self._present = present
        self.fields["name"] = _name_field(label)

    def clean_name(self) -> str:
        name = one_line(self.cleaned_data["name"])
        if name and name_key(name) in map(name_key, self._present):
            raise forms.ValidationError(
                "A bowler of that name is here already. Choose them from the list, unless they are with "
                "another team. If this is someone else, add an initial."
            )
        return name


class SubstituteForm(_NewBowlerForm):
    ball = forms.CharField(max_length=30, widget=forms.Select)
    bowler = forms.TypedChoiceField(coerce=int, required=False)
    extent = forms.ChoiceField(
        label="How far",
        choices={"rest": "From this ball on, as a substitute", "one": "Only this ball"},
        initial="rest",
        widget=forms.RadioSelect,
    )

    def __init__(
        self, data: QueryDict | None, *, line: SheetLine, bowlers: Any, present: Iterable[str]
    ) -> None:
        """`bowlers` are the choices."""
        super().__init__(data, present, "Or a new name")
        assert line.order
        choices = {}
        for at in balls_to_give(line):
            value = "{}-{}-{}".format(*at, thrower(line.order.turns, *at))
            choices[value] = "Frame {}, ball {}: {}".format(*at, line.order.name_at(*at))
            if at == line.next_ball:
                choices[value] += " (next)"
                self.initial["ball"] = value
        self.fields["ball"].widget.choices = [("", "Choose a ball")] * (not line.next_ball) + [
            *choices.items()
        ]
        self.fields["bowler"] = forms.TypedChoiceField(
            choices=[("", "Choose a bowler"), *bowlers],
            coerce=int,
            required=False,
            error_messages={"invalid_choice": "That bowler cannot bowl for this team. Choose again."},
        )

    def clean_ball(self) -> Ball:
        numbers = [_number(part) for part in self.cleaned_data["ball"].split("-")]
        if len(numbers) != len(Ball._fields) or not all(numbers):
            raise forms.ValidationError("Choose a ball.")
        return Ball._make(numbers)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["bowler"]) == bool(self.cleaned_data["name"]):
            self.add_error("bowler", "Choose a bowler or enter a new name, but not both.")


class OrderForm(_NewBowlerForm):
    def __init__(
        self,
        data: QueryDict | None,
        *,
        order: Sequence[int],
        bowlers: Any,
        present: Iterable[str],
        is_casual: bool,
    ) -> None:
        """Only on a casual sheet can a team change its size."""
        super().__init__(data, present, "A new bowler, to go last", prefix="order")
        if not is_casual:
            del self.fields["name"]
        self.fields["shown"] = forms.CharField(max_length=200, required=False)
        self.shown_now = " ".join(map(str, order))
        places = min(len(order) + is_casual, TEAM_SIZES[-1])
        for place, player in zip_longest(range(1, places + 1), order):
            self.fields[f"place_{place}"] = forms.TypedChoiceField(
                label=f"Place {place}",
                choices=[("", "Nobody")] * is_casual + bowlers,
                coerce=int,
                initial=player,
                required=not is_casual,
            )

    @property
    def place_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("place_")]

    @property
    def shown(self) -> list[int]:
        return [_number(word) or 0 for word in self.cleaned_data["shown"].split()]

    @property
    def bowlers(self) -> list[int | str]:
        names = [*(name for name in self.fields if name.startswith("place_")), "name"]
        return [who for name in names if (who := self.cleaned_data.get(name))]


class BakerBowlerForm(forms.Form):
    action = forms.ChoiceField(choices=[(each, each) for each in ("rename", "claim", "disown")])
    player = forms.IntegerField(min_value=1, max_value=10**18)
    name = _name_field("Name")
