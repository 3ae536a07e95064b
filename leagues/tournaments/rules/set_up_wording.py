"""Events, squads, stages and fees in a line each."""

import datetime

from leagues.rules.money.amounts import Currency
from leagues.rules.wording.dates import format_date
from leagues.rules.wording.phrases import counted, listed
from leagues.tournaments.rules.facts import (
    BLOCK,
    ROUND_ROBIN,
    AllEventsFacts,
    EntryFacts,
    EventFacts,
    Purse,
    SquadFacts,
    StageFacts,
    TournamentFacts,
)
from scoring.variants import VARIANTS


def describe_event(event: EventFacts) -> str:
    who = {1: "Singles", 2: "Doubles"}.get(event.team_size, f"Teams of {event.team_size}")
    return _joined(
        who,
        counted(event.game_count, "Baker game" if event.is_baker else "game"),
        "handicap" if event.has_handicap else "scratch",
        VARIANTS[event.scoring].label.lower() * (event.scoring != "standard"),
    )


def describe_all_events(facts: TournamentFacts, terms: AllEventsFacts) -> str:
    return _joined(
        listed([event.name for event in facts.events if event.key in terms.events]),
        "handicap" if terms.has_handicap else "scratch",
        "for everyone" if terms.bowlers is None else "for those who choose it",
    )


def describe_fee(purse: Purse, currency: Currency) -> str:
    parts = [f"{name} {currency.show(amount)}" for name, amount in purse.fee._asdict().items() if amount]
    fee = f"{currency.show(purse.fee.total)} a bowler ({', '.join(parts)})" if parts else "No fee"
    return _joined(fee, f"{currency.show(purse.added)} added" * bool(purse.added))


def describe_squad(squad: SquadFacts, first_day: datetime.date) -> str:
    return _joined(
        format_date(squad.date or first_day) + (f" at {squad.time:%H:%M}" if squad.time else ""),
        f"lanes {squad.first_lane} to {squad.last_lane}",
        f"limit {squad.limit}" * (squad.limit is not None),
        f"moving {counted(squad.move, 'pair')}" * bool(squad.move),
    )


def describe_start(entry: EntryFacts, squad: SquadFacts | None) -> str:
    """When and where an entry begins, as a bowler is told it."""
    if not squad:
        return ""
    return _joined(
        squad.name,
        f"{squad.date.day} {squad.date:%b}" if squad.date else "",
        f"{squad.time:%H:%M}" if squad.time else "",
        f"lane {entry.lane}" if entry.lane else "",
    )


def describe_stage(stage: StageFacts) -> str:
    is_match_play = stage.kind == ROUND_ROBIN
    return _joined(
        f"Top {stage.keep}",
        counted(stage.game_count, "game") * (stage.kind == BLOCK),
        f"best of {stage.best_of}" * (stage.best_of > 1),
        "" if stage.is_bouts else "pins carried" if stage.carry else "starting from 0",
        f"{stage.win_bonus} for a win and {stage.tie_bonus} for a tie" * is_match_play,
        "position round" * (is_match_play and stage.position_round),
    )


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
