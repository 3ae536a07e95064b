"""The tournaments that one can start from. Amounts are in the currency's smallest unit."""

import datetime
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from leagues.rules.playoffs.plan import KNOCKOUT, STEPLADDER
from leagues.rules.settings import Rules
from leagues.tournaments.rules.facts import (
    BLOCK,
    ROUND_ROBIN,
    AllEventsFacts,
    EventFacts,
    Fee,
    Purse,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)


class Preset(NamedTuple):
    """A paste is for the first of its events."""

    name: str
    description: str
    events: Sequence[EventFacts]
    all_events: AllEventsFacts | None = None

    def facts(self, name: str, date: datetime.date, first_lane: int, last_lane: int) -> TournamentFacts:
        events = [
            event._replace(
                squads=[each._replace(first_lane=first_lane, last_lane=last_lane) for each in event.squads]
            )
            for event in self.events
        ]
        return TournamentFacts(name, date, Rules(), events=events, all_events=self.all_events)


FIRST_SQUAD = SquadFacts("a", "Squad A")
_MORNING = [FIRST_SQUAD._replace(time=datetime.time(9))]
_AFTERNOON = [FIRST_SQUAD._replace(time=datetime.time(13))]
_WHOLE = 100
"""Prizes are paid in cash, so with no coins."""
_CITY = Purse(Fee(prizes=1200, lineage=1000, expenses=300), ratio=6, unit=_WHOLE)

USUAL_PRESET = "sweeper"
PRESETS = {
    USUAL_PRESET: Preset(
        "Singles sweeper",
        "One squad bowls three games, with handicap.",
        [
            EventFacts(
                "singles",
                "Singles",
                purse=Purse(Fee(1500, 900, 100), ratio=5, unit=_WHOLE),
                squads=[FIRST_SQUAD],
            )
        ],
    ),
    "city": Preset(
        "City championship",
        "Teams of four in the morning, then doubles and singles, with all-events over the nine games.",
        [
            EventFacts("team", "Team", team_size=4, purse=_CITY, squads=_MORNING),
            EventFacts("doubles", "Doubles", team_size=2, purse=_CITY, squads=_AFTERNOON),
            EventFacts("singles", "Singles", purse=_CITY, squads=_AFTERNOON),
        ],
        AllEventsFacts(["team", "doubles", "singles"], purse=Purse(Fee(prizes=500), ratio=10, unit=_WHOLE)),
    ),
    "open": Preset(
        "Scratch open",
        "Six games to qualify, match play for the top eight, and a stepladder of four.",
        [
            EventFacts(
                "open",
                "Open",
                game_count=6,
                has_handicap=False,
                purse=Purse(Fee(5000, 2400, 600), ratio=4, unit=_WHOLE),
                squads=[FIRST_SQUAD._replace(move=1)],
                stages=[
                    StageFacts(ROUND_ROBIN, 8, carry=True, position_round=True),
                    StageFacts(STEPLADDER, 4),
                ],
            )
        ],
    ),
    "baker": Preset(
        "Baker team event",
        "Teams of five bowl eight Baker games. The top four go on to a best-of-seven knockout.",
        [
            EventFacts(
                "baker",
                "Baker teams",
                team_size=5,
                game_count=8,
                has_handicap=False,
                is_baker=True,
                purse=Purse(Fee(1500, 800, 200), ratio=4, unit=_WHOLE),
                squads=[FIRST_SQUAD],
                stages=[StageFacts(KNOCKOUT, 4, best_of=7)],
            )
        ],
    ),
    "no-tap": Preset(
        "No-tap fundraiser",
        "Three games in which nine pins count as a strike. Half of the fee is kept for the cause.",
        [
            EventFacts(
                "no-tap",
                "No-tap singles",
                scoring="no-tap-9",
                purse=Purse(Fee(600, 900, 1500), ratio=10, unit=_WHOLE),
                squads=[FIRST_SQUAD],
            )
        ],
    ),
}


def next_squad(event: EventFacts) -> SquadFacts:
    """What a new squad starts as: like the last, under the next free letter."""
    taken = {squad.name for squad in event.squads}
    name = next((name for letter in ascii_uppercase if (name := f"Squad {letter}") not in taken), "")
    return (event.squads[-1] if event.squads else FIRST_SQUAD)._replace(key="", name=name, time=None, id=0)


def next_stage(event: EventFacts, kind: str) -> StageFacts:
    """What a new stage starts as."""
    usual = {BLOCK: 16, STEPLADDER: 4}.get(kind, 8)
    stage = StageFacts(kind, usual, game_count=event.game_count if kind == BLOCK else 1)
    return stage._replace(carry=not stage.is_bouts)
