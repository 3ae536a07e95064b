from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.forms import model_to_dict

from leagues.core.queries.terms import rulebook_of
from leagues.models import Player, Registration, Season, Team
from leagues.models.players import NAME_LENGTH
from leagues.models.seasons import ASSOCIATION_NUMBER_LENGTH, DIVISION_LENGTH
from leagues.rules.facts import most_carried_high
from leagues.rules.names import name_key, one_line
from leagues.rules.points import points_number
from leagues.rules.settings import HIGHS, MAX_CARRIED_GAMES, MAX_LINEUP, MAX_SCORE
from leagues.setup.queries.leagues import league_bowlers
from leagues.setup.sheets import SheetBowler, SheetTeam
from leagues.web.submissions import EditForm

_NEW = "new"
_MOST_PINS = 2_000_000_000


def _whereabouts(row: Registration) -> str:
    return f"{row.team or 'substitute'}, {row.season.name}"


def _count(label: str, most: int, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=hint, min_value=0, max_value=most, required=False)


def _points(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=999_999, decimal_places=3, required=False)


def _total_fields(prefix: str, when: str = "") -> dict[str, forms.IntegerField]:
    return {
        f"{prefix}_won": _points(f"Points won{when}"),
        f"{prefix}_lost": _points(f"Points lost{when}"),
        f"{prefix}_unearned": _points(f"Points unearned{when}"),
        f"{prefix}_games_won": _points(f"Games won{when}"),
        f"{prefix}_matches_won": _points(f"Matches won{when}"),
        f"{prefix}_scratch_pins": _count(f"Scratch pins{when}", _MOST_PINS),
        f"{prefix}_handicap_pins": _count(f"Pins with handicap{when}", _MOST_PINS),
    }


def _high_fields(prefix: str = "carried", when: str = "", *, bowlers: int) -> dict[str, forms.IntegerField]:
    return {
        f"{prefix}_{key}": _count(f"High {words}{when}", most_carried_high(key, bowlers=bowlers))
        for key, words in HIGHS.items()
    }


class ReturningBowlersForm(forms.Form):
    """Asks about each pasted name that the league already knows. It guesses only when that is safe."""

    def __init__(self, data: Any = None, *, season: Season, teams: Sequence[SheetTeam]) -> None:
        super().__init__(data, use_required_attribute=False)
        self.teams = teams
        self.players: dict[str, Player] = {}
        self.names: dict[SheetBowler, str] = {}
        pasted = [(team, bowler) for team in teams for bowler in team.bowlers]
        namesakes = defaultdict(list)
        for row in league_bowlers(season, named=[bowler.name for _, bowler in pasted]):
            namesakes[name_key(row.player.name)].append(row)
            self.players[str(row.player_id)] = row.player
        times = Counter(name_key(bowler.name) for _, bowler in pasted)
        for number, (team, bowler) in enumerate(pasted):
            if rows := namesakes[name_key(bowler.name)]:
                likely = [row for row in rows if row.team and name_key(row.team.name) == name_key(team.name)]
                if not likely and times[name_key(bowler.name)] == 1:
                    likely = [row for row in rows if not (row.team and row.season_id == season.pk)]
                self.names[bowler] = f"who{number}"
                self.fields[f"who{number}"] = forms.ChoiceField(
                    label=f"Which {bowler.name}?",
                    choices=[
                        ("", "Choose…"),
                        *((row.player_id, f"The same ({_whereabouts(row)})") for row in rows),
                        (_NEW, "Someone new"),
                    ],
                    initial=likely[0].player_id if len(likely) == 1 else "",
                    error_messages={"required": "Choose who this is."},
                )

    def clean(self) -> None:
        chosen = set()
        for name, player in list(self.cleaned_data.items()):
            if player != _NEW and player in chosen:
                self.add_error(name, "One bowler cannot be in two places.")
            chosen.add(player)

    def known(self) -> dict[SheetBowler, Player]:
        chosen = {bowler: self.cleaned_data[name] for bowler, name in self.names.items()}
        return {bowler: self.players[player] for bowler, player in chosen.items() if player != _NEW}

    def preview(self) -> list[tuple[SheetTeam, list[tuple[SheetBowler, forms.BoundField | None]]]]:
        """Each team's bowlers, and the field that asks who each is, if one does."""
        asked = {bowler: self[name] for bowler, name in self.names.items()}
        return [(team, [(bowler, asked.get(bowler)) for bowler in team.bowlers]) for team in self.teams]


class TeamForm(EditForm):
    name = forms.CharField(label="Team name", max_length=NAME_LENGTH)
    number = forms.IntegerField(label="Team number", min_value=1, max_value=32_767)

    def __init__(self, data: Any = None, *, team: Team) -> None:
        super().__init__(data)
        self._carried = _total_fields("carried") | _high_fields(bowlers=MAX_LINEUP)
        self._earlier = _total_fields("carried_earlier", " earlier")
        self._earlier |= _high_fields("carried_segment", " of this half", bowlers=MAX_LINEUP)
        self.fields |= self._carried | self._earlier
        stored = model_to_dict(team, list(self.fields))
        carried = {name: points_number(value) or None for name, value in stored.items() if "carried" in name}
        self.initial = stored | carried

    @property
    def carried(self) -> list[forms.BoundField]:
        return [self[name] for name in self._carried]

    @property
    def earlier(self) -> list[forms.BoundField]:
        return [self[name] for name in self._earlier]

    @property
    def has_earlier(self) -> bool:
        return any(field.value() for field in self.earlier)

    def values(self) -> dict[str, Any]:
        return {name: value or 0 for name, value in self.cleaned_data.items()}


class DivisionsForm(EditForm):
    def __init__(self, data: Any = None, *, teams: Sequence[Team]) -> None:
        super().__init__(data, initial={f"team-{team.pk}": team.division for team in teams})
        for team in teams:
            self.fields[f"team-{team.pk}"] = forms.CharField(
                label=team.name, max_length=DIVISION_LENGTH, required=False
            )

    def divisions(self) -> dict[int, str]:
        """By team id. A team that was added since the page was made is left out."""
        return {
            int(name.removeprefix("team-")): text
            for name, text in self.cleaned_data.items()
            if name in self.data
        }


class BowlerForm(EditForm):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="A change of name shows in every season.")
    team: "forms.ModelChoiceField[Team]" = forms.ModelChoiceField(
        None, required=False, empty_label="Substitute", help_text="Games already bowled stay as they are."
    )
    entering_average = _count(
        "Entering average",
        MAX_SCORE,
        "Their book average, if any. If you change it, their early handicaps change too.",
    )
    division = forms.CharField(
        max_length=DIVISION_LENGTH,
        required=False,
        help_text="Such as Seniors. A division has its own leaders, and can have its own handicap.",
    )
    carried_pins = _count(
        "Pins carried in", _MOST_PINS, "Only if you started here in mid-season: their pins before that."
    )
    carried_games = _count("Games carried in", MAX_CARRIED_GAMES, "How many games those pins came from.")
    association_number = forms.CharField(
        max_length=ASSOCIATION_NUMBER_LENGTH,
        required=False,
        help_text="For the final averages sheet. Never public.",
    )

    def __init__(self, data: Any = None, *, season: Season, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        cast("forms.ModelChoiceField[Team]", self.fields["team"]).queryset = season.teams.filter(
            withdrawn_week=None
        )
        # Only a mid-season start has any use for these.
        is_carried = bool(initial.get("carried_games"))
        self.more_carried = _high_fields(bowlers=1) if is_carried else {}
        if initial.get("carried_points") or (
            is_carried and rulebook_of(season).last.so_far.has_individual_points
        ):
            self.more_carried["carried_points"] = _points("Individual points carried in")
        self.fields |= self.more_carried

    def clean(self) -> None:
        if self.errors:
            return
        pins, games = self.cleaned_data["carried_pins"] or 0, self.cleaned_data["carried_games"] or 0
        if pins > games * MAX_SCORE:
            self.add_error("carried_games", f"{pins:,} pins cannot be bowled in {games} games.")
        elif games and self.cleaned_data["carried_pins"] is None:
            self.add_error("carried_pins", "Give the pins of those games.")

    def values(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return {
            "team": typed["team"],
            "entering_average": typed["entering_average"],
            "division": one_line(typed["division"]),
            "carried_pins": typed["carried_pins"] or 0,
            "carried_games": typed["carried_games"] or 0,
            "association_number": one_line(typed["association_number"]),
            **{name: typed[name] or 0 for name in self.more_carried},
        }


class LeagueBowlerField(forms.ChoiceField):
    """Picks one of the league's bowlers. It cleans to a Player, or to None."""

    def __init__(self, rows: Sequence[Registration], *, blank: dict[str, str], **options: Any) -> None:
        choices = [(str(row.player_id), f"{row.player} ({_whereabouts(row)})") for row in rows]
        super().__init__(choices=[*blank.items(), *choices], **options)
        self.players = {str(row.player_id): row.player for row in rows}

    def clean(self, value: Any) -> Player | None:
        return self.players.get(super().clean(value))


class NewBowlerForm(BowlerForm):
    """Adds a bowler. A name that the league knows is added again only when it is said to be someone else."""

    def __init__(self, data: Any = None, *, season: Season, initial: dict[str, Any]) -> None:
        super().__init__(data, season=season, initial=initial)
        self.season_id = season.pk
        self.known = league_bowlers(
            season, named=[self.data.get("name", "")], chosen=self.data.get("returning", "")
        )
        self.fields["name"].required, self.fields["name"].help_text = False, ""
        self.fields["team"].help_text = "They join the end of its roster."
        self.fields["entering_average"].help_text = "Empty for a bowler with no average yet."
        self.fields["returning"] = LeagueBowlerField(
            [row for row in self.known if row.season_id != season.pk],
            blank={"": "Choose…", _NEW: "No: someone new, even if the name is known"},
            label="Or a returning bowler",
            help_text="From last season, with their history. For anyone from before that, type their name.",
            required=False,
        )
        self.order_fields(["name", "returning"])

    @property
    def is_someone_new(self) -> bool:
        return bool(self["returning"].value() == _NEW)

    def clean(self) -> None:
        super().clean()
        if self.errors or self.cleaned_data["returning"]:
            return
        name = one_line(self.cleaned_data["name"])
        namesake = next((row for row in self.known if name_key(row.player.name) == name_key(name)), None)
        if not name:
            self.add_error("name", "Enter a name, or choose a returning bowler.")
        elif namesake and not self.is_someone_new:
            self.add_error(
                "returning",
                f"The league already has a {namesake.player} ({_whereabouts(namesake)}). "
                + ("" if namesake.season_id == self.season_id else "Choose them here to keep their history. ")
                + "If this is another person, choose “someone new”.",
            )


class IdentifyForm(forms.Form):
    def __init__(self, data: Any = None, *, registration: Registration) -> None:
        super().__init__(data)
        known = league_bowlers(registration.season, named=[registration.player.name])
        self.fields["player"] = LeagueBowlerField(
            [row for row in known if row.player_id != registration.player_id],
            blank={"": "Choose…"},
            label="They are really",
            help_text="If someone from before last season is missing, add them to this season first.",
        )
