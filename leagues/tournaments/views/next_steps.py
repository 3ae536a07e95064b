"""What a director should do next."""

from typing import NamedTuple

from leagues.rules.wording.phrases import counted
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.funds import prize_funds
from leagues.tournaments.rules.results import TournamentResult


class NextStep(NamedTuple):
    """It is done at `route`, whose address has the tournament's slug and then the `arguments`."""

    title: str
    why: str
    route: str = ""
    arguments: tuple[str | int, ...] = ()


def next_step(result: TournamentResult) -> NextStep:
    """An event with entries comes before one that has none yet."""
    if not result.events:
        return NextStep("Add an event", "Bowlers enter events, such as singles or doubles.")
    waiting = [event for event in result.events.values() if not event.is_decided]
    if waiting:
        return _in_event(min(waiting, key=lambda event: not event.entries))
    if any(pot.is_waiting for pot in result.pots):
        return NextStep("Finish the side action", "A pot is not decided yet.", "tournament_pots")
    funds = prize_funds(result).values()
    if lacking := [fund for fund in funds if fund.lacks_list]:
        route = "tournament_money" if len(funds) > 1 else "tournament_prizes"
        return NextStep("Set the prize list", f"{lacking[0].title} has no prizes yet.", route)
    return NextStep("Pay out", "Every place is decided. Archive it once all are paid.", "tournament_payout")


def _in_event(event: EventResult) -> NextStep:
    facts = event.facts
    name, key = facts.name, (facts.key,)
    if facts.is_closed:
        return _in_stages(event)
    if not event.entries:
        why = f"{name} has no entries yet. Paste them, or hand out the entry form."
        return NextStep("Take entries", why, "tournament_entries")
    entries = [each for each in event.entries.values() if not each.facts.is_withdrawn]
    left = event.games_left
    if not left:
        return NextStep("Close qualifying", f"Every score of {name} is in.", "event_scores", key)
    if left < len(entries) * facts.lines * facts.game_count:
        return NextStep("Enter scores", f"{name} has {counted(left, 'game')} to come.", "event_scores", key)
    if facts.squads and (count := sum(each.facts.lane is None for each in entries)):
        why = f"In {name}, {count} of {len(entries)} {'has' if count == 1 else 'have'} no lane."
        return NextStep("Assign lanes", why, "event_lanes", key)
    why = f"{name} is ready to begin. Check the bowlers in, and hand out the lane cards."
    return NextStep("Enter scores", why, "event_scores", key)


def _in_stages(event: EventResult) -> NextStep:
    name, key = event.facts.name, event.facts.key
    for number, stage in enumerate(event.facts.stages, 1):
        if not stage.seeds:
            why = f"{name}: {stage.title} is ready to be drawn."
            return NextStep("Confirm who goes on", why, "event_stage", (key, number))
        rankings = [division.stages[number - 1].ranking for division in event.divisions]
        if any(ranking and not ranking.is_over for ranking in rankings):
            why = f"{name}: {stage.title} is under way."
            return NextStep("Enter scores", why, "event_stage", (key, number))
    why = f"A division of {name} is not decided yet."
    return NextStep("Check the stages", why, "event_stage", (key, 1))
