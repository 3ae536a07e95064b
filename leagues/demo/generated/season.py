"""Generate a believable season of any size, the same for the same seed."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random
from uuid import UUID

from leagues.demo.generated.simulator import bowl_game, typed_total
from leagues.exchange.season_file.contents import SeasonFile
from leagues.rules.facts import (
    ABSENT,
    GameFacts,
    MatchFacts,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
)
from leagues.rules.playoffs.draw import draw
from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.season.replay import replay
from leagues.rules.season.schedule import Fixture, position_round, round_robin, week_dates
from leagues.rules.season.standings import team_divisions
from leagues.rules.settings import Rules
from leagues.rules.terms import PINS, Playoff, Terms
from scoring import Roll

_GIVEN_NAMES = (
    "Maria", "Darnell", "Priya", "Łukasz", "Keiko", "Tom", "Amara", "Joe", "Sofía", "Walt", "Mei", "Hank",
    "Fatima", "Carlos", "Ingrid", "Dev", "Rosa", "Minh", "Gail", "Omar", "Bea", "Frank", "Noor", "Eli",
    "June", "Andre", "Tess", "Ravi", "Lena", "Gus", "Yolanda", "Pete", "Zoë", "Kwame", "Dot", "Ivan",
    "Carla",
)  # fmt: skip
_FAMILY_NAMES = (
    "Alvarez", "Brooks", "Nair", "Kowalski", "Tanaka", "O’Brien", "Okafor", "Russo", "Nguyễn", "Becker",
    "Lin", "Dawson", "Haddad", "Mendes", "Larsen", "Patel", "Whitfield", "Schultz", "Baptiste", "Kim",
    "Novak", "Greene", "Castillo", "Murphy", "Adeyemi", "Fischer", "Reyes", "Holt", "Petrov",
)  # fmt: skip
TEAM_NAMES = (
    "Split Happens", "Pin Pals", "Gutter Gang", "Spare Change", "Alley Cats", "Turkey Hunters",
    "Lucky Strikes", "Pocket Aces", "Brooklyn Bound", "Ten Pin Wizards", "Frame Changers",
    "Rolling Thunder",
)  # fmt: skip


@dataclass(frozen=True)
class Person:
    uid: UUID
    name: str
    ability: float
    left_handed: bool
    division: str


@dataclass(frozen=True, kw_only=True)
class SeasonPlan:
    """What to generate.

    `bowled` weeks are finished, the last `pin_level` of them ball by ball; the next may be under way.
    Any `playoffs` come after the `weeks`, and are bowled if all of those are.
    """

    league: str
    season: str
    slug: str
    first_night: datetime.date
    rules: Rules = field(default_factory=Rules)
    teams: int = 8
    weeks: int = 14
    bowled: int = 14
    pin_level: int = 0
    under_way: bool = False
    position_rounds: Collection[int] = ()
    second_segment_from: int | None = None
    divisions: Sequence[str] = ("",)
    playoffs: Plan | None = None
    seed: int = 0


def generate_people(number: int, chance: Random) -> list[Person]:
    """Invent bowlers.

    Their uids are drawn from `chance` too, so seasons generated from one list share their bowlers.
    """
    return [
        Person(
            uid=UUID(int=chance.getrandbits(128), version=4),
            name=f"{_GIVEN_NAMES[index % len(_GIVEN_NAMES)]} {_FAMILY_NAMES[index % len(_FAMILY_NAMES)]}",
            ability=min(max(chance.gauss(165, 24), 112), 218),
            left_handed=chance.random() < 0.12,
            division="Senior" if chance.random() < 0.3 else "Open",
        )
        for index in range(number)
    ]


def generate_season(
    plan: SeasonPlan, people: Sequence[Person], entering_averages: dict[UUID, int | None]
) -> SeasonFile:
    """Invent a season. People fill the rosters in order, and the rest are substitutes."""
    generator = _Generator(plan, people, entering_averages)
    return SeasonFile(
        league=plan.league,
        season=plan.season,
        slug=plan.slug,
        facts=generator.season(),
        rolls=generator.rolls,
        uids={player: person.uid for player, person in generator.people.items()},
    )


class _Generator:
    def __init__(self, plan: SeasonPlan, people: Sequence[Person], entering: dict[UUID, int | None]) -> None:
        self.plan = plan
        self.chance = Random(plan.seed)
        self.ids = count(1)
        self.people = dict(enumerate(people, 1))
        self.rolls: dict[int, tuple[Roll, ...]] = {}
        self.teams = {
            number: TeamFacts(number, number, _team_name(number), division=division)
            for number, division in zip(range(1, plan.teams + 1), cycle(plan.divisions))
        }
        self.bowlers = []
        for player, person in self.people.items():
            team, position = divmod(player - 1, plan.rules.team_size)
            bowler = RegistrationFacts(
                player, f"b{player}", person.name, entering.get(person.uid), division=person.division
            )
            self.bowlers.append(
                bowler._replace(team=team + 1, position=position + 1) if team < plan.teams else bowler
            )

    def season(self) -> SeasonFacts:
        plan = self.plan
        weeks: list[WeekFacts] = []
        facts = SeasonFacts(plan.rules, list(self.teams.values()), self.bowlers, weeks)
        rounds = iter(round_robin(list(self.teams), plan.weeks - len(plan.position_rounds)))
        for number, date in enumerate(week_dates(plan.first_night, plan.weeks), 1):
            fixtures = [] if number in plan.position_rounds else next(rounds)
            if number in plan.position_rounds and number <= plan.bowled + 1:
                fixtures = position_round(
                    *(
                        [line.team.id for line in own]
                        for own in team_divisions(replay(facts).standings()).values()
                    )
                )
            substitutes = [bowler.player for bowler in self.bowlers if bowler.team is None]
            self.chance.shuffle(substitutes)
            weeks.append(
                WeekFacts(
                    id=number,
                    number=number,
                    date=date,
                    matches=[self._match(number, fixture, substitutes) for fixture in fixtures],
                    segment=2 if number >= (plan.second_segment_from or plan.weeks + 1) else 1,
                    position_round=number in plan.position_rounds,
                    closed=number <= plan.bowled,
                )
            )
        return self._with_playoffs(facts, plan.playoffs) if plan.playoffs else facts

    def _with_playoffs(self, facts: SeasonFacts, playoffs: Plan) -> SeasonFacts:
        weeks = list(facts.weeks)
        for name in playoffs.round_names:
            number, date = len(weeks) + 1, weeks[-1].date + datetime.timedelta(weeks=1)
            terms = Terms(playoff=Playoff(name, PINS))
            weeks.append(WeekFacts(number, number, date, segment=weeks[-1].segment, terms=terms))
        facts = facts._replace(weeks=weeks, playoffs=playoffs)
        if self.plan.bowled < self.plan.weeks:
            return facts
        for seed, qualifier in enumerate(qualifiers(replay(facts), playoffs), 1):
            self.teams[qualifier.team.id] = qualifier.team._replace(seed=seed)
        facts = facts._replace(teams=list(self.teams.values()))
        for at, index in enumerate(range(self.plan.weeks, len(weeks))):
            matches = [
                # They are generated as the last week's are.
                self._match(self.plan.weeks, Fixture(lane, tuple(team.id for team in bout.due)), [])._replace(
                    for_place=bout.for_place
                )
                for lane, bout in zip(count(1, 2), draw(replay(facts))[at].bouts)
                if bout.due
            ]
            weeks[index] = weeks[index]._replace(matches=matches, closed=True)
        return facts

    def _match(self, week: int, fixture: Fixture, substitutes: list[int]) -> MatchFacts:
        bowled = week <= self.plan.bowled
        live = self.plan.under_way and week == self.plan.bowled + 1 and fixture.lane == 1
        sides = [
            SideFacts(
                next(self.ids),
                self.teams[team],
                self._lineup(week, team, substitutes) if bowled or live else (),
            )
            for team in fixture.teams
        ]
        return MatchFacts(next(self.ids), fixture.lane, sides, closed=bowled)

    def _lineup(self, week: int, team: int, substitutes: list[int]) -> list[GameFacts]:
        rules, chance = self.plan.rules, self.chance
        can_spare_one = rules.team_size > rules.legal_lineup and week <= self.plan.bowled
        away = chance.randint(1, rules.team_size) if can_spare_one and chance.random() < 0.25 else None
        games = []
        for position in range(1, rules.team_size + 1):
            substitute = position == away and bool(substitutes) and chance.random() < 0.6
            player = substitutes.pop() if substitute else (team - 1) * rules.team_size + position
            form = self.people[player].ability + chance.gauss(0, 6)
            for number in range(1, rules.games_per_night + 1):
                game = GameFacts(position, number, player, substitute=substitute, id=next(self.ids))
                absent = position == away and not substitute
                games.append(game._replace(status=ABSENT) if absent else self._bowl(week, game, player, form))
        return games

    def _bowl(self, week: int, game: GameFacts, player: int, form: float) -> GameFacts:
        plan = self.plan
        if week <= plan.bowled - plan.pin_level:
            return game._replace(total=typed_total(self.chance, form))
        frames = 10
        if week > plan.bowled:
            current = min(2, plan.rules.games_per_night)
            if game.number > current:
                return game
            if game.number == current:
                frames = 7 if game.position <= plan.rules.team_size // 2 else 6
        bowled = bowl_game(
            self.chance,
            form,
            scoring=plan.rules.scoring,
            frames=frames,
            left_handed=self.people[player].left_handed,
        )
        self.rolls[game.id] = bowled.rolls
        return game._replace(total=bowled.score if bowled.is_finished else None)


def _team_name(number: int) -> str:
    repeat, index = divmod(number - 1, len(TEAM_NAMES))
    return TEAM_NAMES[index] + (f" {repeat + 1}" if repeat else "")
