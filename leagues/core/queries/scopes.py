"""How far a write reaches. That decides what is locked, watched for changes and outdated."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet

from leagues.models import (
    BakerTurn,
    Entrant,
    Event,
    EventEntry,
    Game,
    HandicapOverride,
    ImportBatch,
    Lane,
    League,
    LedgerLine,
    Match,
    Member,
    Player,
    Pot,
    Registration,
    Season,
    Sheet,
    Side,
    Squad,
    Stage,
    Team,
    TeamTotal,
    Tournament,
    Week,
)
from leagues.models.money import DUES, SIDE_ACTION
from leagues.rules.money.facts import PAYOUT


class AtStake(NamedTuple):
    """What a write may move, and so must be replayed for."""

    results: bool
    winnings: bool
    """Money has changed hands for the side action of its week or a later one, which need not be closed."""


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The rows that a write may change, by id. With none, it changes nothing that a league's figures use."""

    league: int | None = None
    """Its settings, and those of its seasons."""
    competition: int | None = None
    """Its lock and its log, but none of its rows. A season’s or a tournament’s scope has those already."""
    season: int | None = None
    week: int | None = None
    """Leaves out the season's other weeks."""
    match: int | None = None
    """Leaves out the week's other matches."""
    tournament: int | None = None
    event: int | None = None
    """Leaves out the tournament's other events, and its pots."""
    sheet: int | None = None
    """In a tournament, leaves out all but its games."""
    players: tuple[int, ...] = ()
    is_merge: bool = False
    """Takes in the players' games and registrations too, wherever they are."""
    without_games: bool = False
    """Leaves out games that are too many for the log, so the write cannot be reverted."""
    subject: str = ""
    """What the form is about, if any change to it outdates the form. See `subject_of`."""

    @classmethod
    def of_match(cls, match: Match) -> Self:
        return cls(season=match.week.season_id, week=match.week_id, match=match.pk, sheet=match.sheet_id)

    @classmethod
    def of_week(cls, week: Week) -> Self:
        return cls(season=week.season_id, week=week.pk, subject=subject_of(week))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return replace(cls(**data), players=tuple(data.get("players", ())))

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def owner(self) -> int | None:
        """The competition that the write belongs to."""
        return self.season or self.tournament or self.competition

    @property
    def owner_word(self) -> str:
        is_tournament = self.tournament or Tournament.objects.filter(pk=self.competition or 0).exists()
        return "tournament" if is_tournament else "season"

    def competitions(self) -> list[int]:
        """Every one that it reaches, in the order in which they are locked."""
        found = {self.owner} if self.owner else set()
        if self.league:
            found.update(Season.objects.filter(league=self.league).values_list("pk", flat=True))
        if self.players:
            registered = Registration.objects.filter(player__in=self.players)
            entered = Entrant.objects.filter(player__in=self.players).order_by().values_list("tournament")
            found.update(pk for (pk,) in registered.order_by().values_list("season").union(entered))
        return sorted(found)

    def filters(self) -> dict[type[Model], Q]:
        filters: defaultdict[type[Model], Q] = defaultdict(Q)
        for model, rows in self._parts():
            if not (self.without_games and model in (Game, BakerTurn)):
                filters[model] |= rows
        return filters

    def _parts(self) -> list[tuple[type[Model], Q]]:
        parts: list[tuple[type[Model], Q]] = []
        if self.league:
            parts += [(League, Q(pk=self.league)), (Season, Q(league=self.league))]
        if self.season:
            parts += self._season_parts()
        elif self.sheet:
            bowlers = Game.objects.filter(side__sheet=self.sheet).values("player")
            turns = BakerTurn.objects.filter(game__side__sheet=self.sheet)
            if self.tournament:  # A substitute stays in for the entry's later games, on whatever sheet.
                entries = Game.objects.filter(side__sheet=self.sheet).values("entry")
                turns = BakerTurn.objects.filter(game__entry__in=entries)
            parts += [(Sheet, Q(pk=self.sheet)), (Game, Q(side__sheet=self.sheet))]
            parts += [
                (BakerTurn, Q(pk__in=turns)),
                (Player, Q(pk__in=bowlers) | Q(pk__in=turns.values("player"))),
            ]
        elif self.tournament:
            parts += self._tournament_parts()
        if self.players:
            parts += [(Player, Q(pk__in=self.players) | Q(merged_into__in=self.players))]
        if self.is_merge:
            theirs = Q(player__in=self.players)
            parts += [(Registration, theirs), (HandicapOverride, theirs), (Game, theirs)]
            parts += [(Entrant, theirs), (Member, theirs), (BakerTurn, theirs)]
            parts += [(ImportBatch, Q(season__in=Registration.objects.filter(theirs).values("season")))]
        return parts

    def _season_parts(self) -> list[tuple[type[Model], Q]]:
        season = Q(season=self.season)
        weeks = Q(pk=self.week) if self.week else season
        matches = Match.objects.filter(
            Q(pk=self.match)
            if self.match
            else Q(week=self.week)
            if self.week
            else Q(week__season=self.season)
        )
        parts: list[tuple[type[Model], Q]] = [
            (Player, Q(pk__in=Registration.objects.filter(season).values("player"))),
            (Registration, season),
            (Week, weeks),
            (Match, Q(pk__in=matches)),
            (Sheet, Q(pk__in=matches.values("sheet"))),
            (Side, Q(match__in=matches)),
            (HandicapOverride, Q(side__match__in=matches)),
            (Game, Q(side__match__in=matches) if self.week else season),
        ]
        if not self.week:
            parts += [(Season, Q(pk=self.season)), (Team, season), (ImportBatch, season)]
            parts += [(Pot, Q(competition=self.season))]
        return parts

    def _tournament_parts(self) -> list[tuple[type[Model], Q]]:
        own = Q(tournament=self.tournament)
        events = Event.objects.filter(Q(pk=self.event) if self.event else own)
        entries = EventEntry.objects.filter(event__in=events)
        sheets = Lane.objects.filter(event__in=events).values("sheet")
        players = Q(pk__in=Entrant.objects.filter(own).values("player")) | Q(pk__in=entries.values("guest"))
        parts: list[tuple[type[Model], Q]] = [
            (Player, players),
            (Entrant, own),
            (Event, Q(pk__in=events)),
            *((model, Q(event__in=events)) for model in (Squad, Stage, EventEntry, Lane)),
            *((model, Q(entry__in=entries)) for model in (Member, TeamTotal, Game)),
            (BakerTurn, Q(game__entry__in=entries)),
            (Sheet, Q(pk__in=sheets)),
            (Side, Q(sheet__in=sheets)),
        ]
        if not self.event:
            parts += [(Tournament, Q(pk=self.tournament)), (Pot, Q(competition=self.tournament))]
        return parts

    def may_be_settled(self) -> bool:
        """Whether it may hold settled figures, so that a write to it needs a replay.

        A week does once its season has closed, bowled, drawn, paid out or carried over anything beyond it.
        A league night has not, so its entries need none.
        """
        if not self.week:
            return bool(self.season)
        return self._has_settled(self._weeks().get(pk=self.week))

    def at_stake(self) -> AtStake:
        """It takes no more queries than `may_be_settled`."""
        if not self.week:
            return AtStake(results=bool(self.season), winnings=False)
        lines = LedgerLine.objects.filter(competition=self.season, fund=SIDE_ACTION)
        has_lines = Exists(lines.filter(week__gte=OuterRef("number")))
        week = self._weeks().annotate(has_lines=has_lines).get(pk=self.week)
        return AtStake(self._has_settled(week), week.has_lines)

    def _weeks(self) -> QuerySet[Any]:
        is_last = ~Exists(Week.objects.filter(season=self.season, number__gt=OuterRef("number")))
        has_payouts = Exists(LedgerLine.objects.filter(competition=self.season, fund=DUES, kind=PAYOUT))
        has_next = Exists(Season.objects.filter(league=OuterRef("season__league"), pk__gt=self.season))
        return Week.objects.annotate(is_built_on=is_last & (has_payouts | has_next))

    def _has_settled(self, week: Any) -> bool:
        if week.is_built_on:
            return True
        later = Q(week__number__gt=week.number) | Q(date__gte=week.date)
        scored = Exists(Game.objects.filter(side__match=OuterRef("pk"), total__isnull=False))
        pre_bowled = Q(date__lt=F("week__date"))
        beyond = Q(is_closed=True) & (later | Q(week=week)) | later & ~pre_bowled & ~Q(pk=self.match) & scored
        drawn = Q(week__number__gt=week.number) & ~Q(week__playoff_format="")
        return Match.objects.filter(beyond | drawn, week__season=self.season).exists()


def subject_of(row: Model) -> str:
    return f"{row._meta.model_name}:{row.pk}"
