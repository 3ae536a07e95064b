"""One week of a season, as the host of its pots."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from leagues.core.queries.pots import has_score, night_of_pots, pot_books
from leagues.core.services.writing import Actor, Write
from leagues.models import Season
from leagues.pots.queries import juniors_of, pots_on_offer, purchases_before
from leagues.pots.rules.selling import Purchase
from leagues.pots.services.corrections import compare_pots
from leagues.pots.services.hosts import Bowler, Host
from leagues.pots.services.storing import changing_pots, store_pots
from leagues.rules.money.facts import MoneyLine
from leagues.rules.pots.checks import why_barred
from leagues.rules.pots.facts import PotFacts, PotTerms
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.results import PotResult


class LeagueNight(Host):
    competition: Season
    within = "season"

    def __init__(self, season: Season, week: int) -> None:
        self.competition, self.week = season, week
        self.prefix, self.only_prefix = f"Week {week}, ", f"Week {week} only, "

    @cached_property
    def night(self) -> PotNight:
        return night_of_pots(self.competition, self.week)

    @property
    def title(self) -> str:
        return f"week {self.week}"

    @property
    def pots(self) -> Sequence[PotResult]:
        return self.night.pots

    @property
    def bowlers(self) -> Mapping[int, Bowler]:
        return self.night.season.registrations

    def on_offer(self) -> Mapping[str, PotFacts]:
        return pots_on_offer(self.competition, self.night)

    def customers(self) -> Mapping[int, str]:
        season = self.night.season
        return {
            player: season.teams[bowler.team].name if bowler.team else "Substitute"
            for player, bowler in season.registrations.items()
        }

    def juniors(self) -> Collection[int]:
        return juniors_of(self.competition)

    def last_purchases(self) -> Mapping[int, Purchase]:
        return purchases_before(self.competition, self.week)

    def barred_from(self, terms: PotTerms, player: int, *, is_junior: bool) -> str:
        season = self.night.season
        average = season.brought_to(player, self.night.week).own_average
        division = season.registrations[player].division
        return why_barred(terms, is_junior=is_junior, division=division, average=average)

    def has_score(self, terms: PotTerms, players: Collection[int]) -> bool:
        return has_score(self.night.week.facts.id, terms, players)

    def lines(self) -> Sequence[MoneyLine]:
        return pot_books(self.competition, self.night).lines

    @contextmanager
    def changing(self, actor: Actor, *, is_running: bool = False) -> Iterator[tuple[Write, Self]]:
        subject = f"pots:{self.week}" if is_running else ""
        with changing_pots(self.competition, self.week, actor, subject=subject) as (write, night):
            locked = type(self)(write.season, self.week)
            locked.night = night
            yield write, locked

    def store(self, write: Write, *pots: PotFacts) -> None:
        store_pots(write, self.night, *pots)

    def compare(self, write: Write) -> bool:
        return compare_pots(write, self.night)
