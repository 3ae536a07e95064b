"""What differs between two results of a tournament: the consequences of a correction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leagues.rules.money.amounts import Currency
from leagues.rules.season.compare import Comparison, Consequence
from leagues.rules.wording.phrases import ordinal
from leagues.tournaments.rules.events import EventResult, Placing, first_cut
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.stages import StageResult
from leagues.tournaments.rules.winnings import winnings_of


class _Event(NamedTuple):
    """One event before and after, with its entries' names by code."""

    old: EventResult
    new: EventResult
    names: dict[str, str]

    def stages(self) -> Iterator[tuple[StageResult, StageResult]]:
        """Each division's stages that have seeds both times."""
        later = {(stage.facts.id, stage.seeds[0]): stage for stage in _seeded(self.new)}
        return (
            (old, later[key]) for old in _seeded(self.old) if (key := (old.facts.id, old.seeds[0])) in later
        )


def compare_results(before: TournamentResult, after: TournamentResult) -> Comparison:
    """Only what was decided is compared, so it is empty for a score in an event that is still open."""
    events = [
        _Event(old, new, before.facts.names_in(old.facts) | after.facts.names_in(new.facts))
        for key, old in before.events.items()
        if (new := after.events.get(key)) and (old.facts.is_closed or _seeded(old)) and old != new
    ]
    return Comparison(
        qualifiers=[change for event in events for change in _qualifiers(event)],
        results=[change for event in events for change in _bouts(event)],
        places=[*(change for event in events for change in _places(event)), *_all_events(before, after)],
        totals=[change for event in events for change in _totals(event)],
    )


def moved_winnings(
    before: TournamentResult, after: TournamentResult, currency: Currency
) -> dict[int, Consequence]:
    """By player."""
    old, new, bowlers = (
        winnings_of(before),
        winnings_of(after),
        {**before.facts.bowlers, **after.facts.bowlers},
    )
    return {
        player: Consequence(bowlers[player].name, "winnings", currency.show(was), currency.show(now))
        for player in old | new
        if (was := old.get(player, 0)) != (now := new.get(player, 0))
    }


def redrawn_stages(before: TournamentResult, after: TournamentResult) -> Iterator[str]:
    """The stages that have scores, and in which other entries would now meet."""
    for key, old in before.events.items():
        later = _seeded(after.events[key]) if key in after.events else []
        for stage in _seeded(old):
            begun = [
                each
                for each in later
                if each.facts.id == stage.facts.id and set(each.seeds) & set(stage.seeds)
            ]
            if (
                any(each.has_begun and _draw_of(each) != _draw_of(stage) for each in begun)
                and stage.has_begun
            ):
                yield f"{old.facts.name}, {stage.facts.title}"


def _draw_of(stage: StageResult) -> tuple[object, ...]:
    facts = stage.facts
    paired = [[bout.entries for bout in each.bouts] for each in stage.rounds if stage.lines]
    return list(stage.seeds), facts.kind, facts.best_of, paired[: len(paired) - facts.position_round]


def _seeded(event: EventResult) -> list[StageResult]:
    return [
        stage if index else stage._replace(cut=first_cut(event, division))
        for division in event.divisions
        for index, stage in enumerate(division.stages)
        if stage.seeds
    ]


def _qualifiers(event: _Event) -> Iterator[Consequence]:
    for old, new in event.stages():
        if not (old.cut and new.cut):
            continue
        level = new.cut.level if new.cut.needs_roll_off else ()
        were_level = old.cut.level if old.cut.needs_roll_off else ()
        outcome = "stays as it was bowled" if new.has_begun else "can be drawn again"
        for code in dict.fromkeys([*new.cut.due, *level, *old.cut.due, *were_level]):
            was, now = _seeding(code, old.cut.due, were_level), _seeding(code, new.cut.due, level)
            if was != now:
                stage = f"{event.new.facts.name}, {new.facts.title}, which {outcome}"
                yield Consequence(event.names[code], stage, was, now)


def _seeding(code: str, due: Sequence[str], level: Sequence[str]) -> str:
    return (
        "tied for the last place"
        if code in level
        else f"seed {due.index(code) + 1}"
        if code in due
        else "out"
    )


def _bouts(event: _Event) -> Iterator[Consequence]:
    for old, new in event.stages():
        for old_round, new_round in zip(old.rounds, new.rounds, strict=False):
            for was, now in zip(old_round.bouts, new_round.bouts, strict=True):
                if was.goes_on and was.winner and was.entries == now.entries and was.winner != now.winner:
                    stands = ", but the next round stays as it was bowled" * (now.goes_on != now.winner)
                    yield Consequence(
                        f"{event.new.facts.name}, {new.facts.title}, {new_round.name}",
                        f"winner{stands}",
                        event.names[was.winner],
                        event.names.get(now.winner or "", "undecided"),
                    )


def _places(event: _Event) -> Iterator[Consequence]:
    for code, old in event.old.placings.items():
        new = event.new.placings.get(code)
        if old.is_decided and _place(old) != _place(new):
            yield Consequence(event.names[code], event.new.facts.name, _place(old), _place(new))


def _totals(event: _Event) -> Iterator[Consequence]:
    for code, new in event.new.entries.items() if event.old.facts.is_closed else ():
        old = event.old.entries.get(code)
        if not old or old.total != new.total:
            was = str(old.total) if old else "not entered"
            yield Consequence(event.names[code], event.new.facts.name, was, str(new.total))


def _all_events(before: TournamentResult, after: TournamentResult) -> Iterator[Consequence]:
    if before.all_events and before.all_events.is_decided and after.all_events:
        for player, old in before.all_events.placings.items():
            if (new := after.all_events.placings.get(player)) and old.place != new.place:
                yield Consequence(before.facts.bowlers[player].name, "All-events", _place(old), _place(new))


def _place(placing: Placing | None) -> str:
    return ordinal(placing.place) if placing and placing.place else "not placed"
