import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from leagues.lanes.queries.averages import averages_for
from leagues.lanes.rules.forecast import Named
from leagues.lanes.services.casual import MOST_BOWLERS
from leagues.lanes.services.lineups import Newcomer
from leagues.models import Game, Player, Registration, Side
from leagues.models.players import NAME_LENGTH
from leagues.rules.facts import VACANCIES
from leagues.rules.match.lineups import Place
from leagues.rules.match.turns import LEAVE_KEY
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
