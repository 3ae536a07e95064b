"""What a file's games would change in a season's lineups."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from leagues.exchange.planning.placing import Placer
from leagues.exchange.planning.plan import KEEP, REPLACE, Answers, Plan, PlannedScore, adds_balls, agrees
from leagues.exchange.planning.slots import DefaultLineups, Lineup, Schedule, Slot
from leagues.exchange.spreadsheets import Fault, SheetGame
from leagues.exchange.spreadsheets.findings import some_of
from leagues.exchange.spreadsheets.values import NOBODY
from leagues.models import Season
from leagues.rules.facts import ABSENT, BESIDE_LINEUP, BOWLED, VACANCIES
from leagues.rules.match.record import GameRecord
from leagues.rules.settings import Rules

_MOST_LACKING = 5


def plan_season(
    plan: Plan, season: Season, games: Sequence[SheetGame], answers: Answers, default_lineups: DefaultLineups
) -> None:
    schedule = Schedule(season, default_lineups)
    placer = Placer(plan, season, schedule)
    placer.place_all(_with_usable_positions(plan, games, Rules.from_dict(season.rules).team_size))
    reached: dict[int, Lineup] = {}
    for lineup, slot in placer.placed:
        if (game := slot.claimed_by) and _needs_writing(
            plan, game, slot, placer.holder_of(game, slot), answers
        ):
            plan.writes.append(
                PlannedScore(game, slot.game, slot.record, placer.is_substitute(game, lineup, slot))
            )
            slot.is_written = True
            reached[lineup.side.pk] = lineup
    for match in dict.fromkeys(lineup.match for lineup in reached.values()):
        lineups = schedule.lineups_of(match)
        for lineup in (*_make_way(plan, placer, lineups), *filter(_is_out, lineups)):
            reached[lineup.side.pk] = lineup
    every_slot = (slot for lineup in reached.values() for slots in lineup.slots.values() for slot in slots)
    plan.lineups = [slot.game for slot in every_slot if slot.game.pk is None]
    matches = dict.fromkeys(lineup.match for lineup, _ in placer.placed)
    lacking = [text for it in matches if (text := _lack_in(placer, schedule.lineups_of(it)))]
    more = len(lacking) - _MOST_LACKING
    plan.lacking = lacking[:_MOST_LACKING] + [f"More matches that will still lack scores: {more:,}."] * (
        more > 0
    )
    plan.faults = sorted(set(plan.faults), key=lambda fault: (fault.place, fault.message))
    if plan.unplaced:
        rows = some_of(sorted(set(plan.unplaced)))
        plan.notes.append(f"Absences and vacancies left out, as no lineup has a place for them: {rows}.")


def _is_out(lineup: Lineup) -> bool:
    """Whether its bowlers all said that they would be out, so that no score will come to store it."""
    statuses = {slot.record.status for slots in lineup.slots.values() for slot in slots}
    return ABSENT in statuses and BOWLED not in statuses


def _lack_in(placer: Placer, lineups: Sequence[Lineup]) -> str:
    """The scores that a match will be left without, which keep it out of the standings."""
    lacking = defaultdict(list)
    for lineup in (lineup for lineup in lineups if not lineup.side.forfeit):
        for number, slots in sorted(lineup.slots.items()):
            bowled = {placer.who(slot.claimed_by) for slot in slots if slot.claimed_by}
            for slot in (slot for slot in slots if slot.is_open and slot.record.status == BOWLED):
                name = placer.name_in(slot) if slot.record.player_id not in bowled else ""
                lacking[name or f"position {slot.game.position} of {lineup.side}"].append(str(number))
    if not lacking:
        return ""
    games = [f"{name} (game{'s' * (len(own) > 1)} {', '.join(own)})" for name, own in lacking.items()]
    teams = " v ".join(str(lineup.side) for lineup in lineups)
    return (
        f"Week {lineups[0].match.week.number}, {teams}: "
        f"this match will still lack scores for {some_of(games)}. "
        "Enter them on its recap, or mark them absent, for it to count in the standings."
    )


def _with_usable_positions(plan: Plan, games: Sequence[SheetGame], team_size: int) -> Sequence[SheetGame]:
    """A column headed Position may hold each bowler's rank instead."""
    in_lineups = (game for game in games if game.score.status not in BESIDE_LINEUP)
    odd = next((game for game in in_lineups if (game.position or 0) > team_size), None)
    if odd is None:
        return games
    plan.notes.append(f"The positions are not used: {odd.place} has {odd.position}, in teams of {team_size}.")
    return [game._replace(position=None) for game in games]


def _needs_writing(plan: Plan, game: SheetGame, slot: Slot, holder: str, answers: Answers) -> bool:
    stored = slot.record
    # A plain score does not say that its game was bowled beside the lineup. The stored game stays so.
    if stored.status in BESIDE_LINEUP and game.score.status == BOWLED:
        stored = replace(stored, status=BOWLED)
    # An absence that is only expected is not stored yet, so the file neither repeats nor contradicts it.
    if stored.status == ABSENT and not slot.game.pk:
        stored = replace(stored, status=BOWLED)
    is_theirs = game.is_blind or (stored.player_id is not None and stored.player_id == plan.player_of(game))
    is_vacant = stored.status in VACANCIES
    # A lineup of vacancies is a forfeit, so it is stored even where the roster would give the same.
    if agrees(game.score, stored) and (is_theirs or (is_vacant and (slot.game.pk or game.person != NOBODY))):
        if not adds_balls(game.score, stored):
            plan.unchanged += 1
            return False
    elif not stored.has_score and (stored.status == BOWLED or (is_vacant and not is_theirs)):
        plan.added += 1
        return True
    elif plan.decide(game, stored, slot.game.scoring, (KEEP, REPLACE), answers, holder) != REPLACE:
        return False
    plan.changed += 1
    return True


def _make_way(plan: Plan, placer: Placer, lineups: Sequence[Lineup]) -> list[Lineup]:
    """No one bowls a game twice. A bowler who is put elsewhere leaves their position to whom they displaced.

    Returns the lineups that this changes.
    """
    changed = []
    for number in {number for lineup in lineups for number in lineup.slots}:
        slots = [(lineup, slot) for lineup in lineups for slot in lineup.slots[number]]
        put = {placer.who(game): game for _, slot in slots if slot.is_written and (game := slot.claimed_by)}
        for lineup, slot in slots:
            game = put.get(slot.record.player_id)
            if game is None or slot.is_written or slot.record.status in VACANCIES:
                continue
            if slot.record.has_score:
                twice = f"{game.person.name} already has a score in game {number}, in another position"
                plan.faults.append(Fault(f"{twice}: correct that on the match’s recap", game.place))
                continue
            displaced = (each.record for each in lineup.slots[number] if each.is_written)
            heir = next(
                (each for each in displaced if each.player_id and each.player_id not in put), GameRecord(None)
            )
            put[heir.player_id or ""] = game
            moved = GameRecord(heir.player_id, is_substitute=heir.is_substitute)
            plan.writes.append(PlannedScore(game, slot.game, slot.record, instead=moved))
            changed.append(lineup)
    return changed
