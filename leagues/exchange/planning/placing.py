"""Find each of a file's games its match, lineup and position."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, count

from leagues.core.queries.rosters import regulars_of
from leagues.exchange.planning.plan import Plan
from leagues.exchange.planning.slots import Lineup, NoRoom, Schedule, Slot, Unplaced
from leagues.exchange.spreadsheets import Fault, SheetGame
from leagues.exchange.spreadsheets.cells import ordinal
from leagues.exchange.spreadsheets.values import NOBODY
from leagues.models import Game, Season
from leagues.rules.facts import ABSENT, AWAY, BESIDE_LINEUP, BOWLED, VACANCIES, night_of
from leagues.rules.match.record import GameRecord
from leagues.rules.names import spaceless_key
from leagues.rules.settings import MAX_EXTRAS, MAX_LINEUP
from scoring.errors import quoted


class Placer:
    def __init__(self, plan: Plan, season: Season, schedule: Schedule) -> None:
        self._plan, self._schedule = plan, schedule
        bowlers = season.registrations.values_list("player", "team", "player__name")
        self._teams = {player: team for player, team, _ in bowlers}
        self._regulars = cache(regulars_of)
        self._names: dict[int | None, str] = {player: name for player, _, name in bowlers}
        self._in_file: set[tuple[object, ...]] = set()
        self.placed: list[tuple[Lineup, Slot]] = []
        self._last_place: dict[tuple[str, object], tuple[Lineup, int]] = {}
        self._seen: dict[tuple[object, int, int], SheetGame] = {}

    def place_all(self, games: Sequence[SheetGame]) -> None:
        """Each step takes only what those before it left, so a substitute never takes a regular's place."""
        self._in_file = {
            (self.who(game), game.date, game.week, game.number) for game in games if game.position
        }
        # An absentee's position is first offered to whoever bowled in it.
        waiting = sorted((it for it in games if not it.is_blind), key=lambda game: game.score.status in AWAY)
        for step in (
            self._at_position,
            self._where_listed,
            self._where_replaced,
            self._in_open_position,
            self._vacancy,
            self._beside,
        ):
            waiting = [game for game in waiting if not self._is_dealt_with(step, game)]
        self._blinds([game for game in games if game.is_blind])

    def who(self, game: SheetGame) -> object:
        return self._plan.player_of(game) or game.person.key

    def is_substitute(self, game: SheetGame, lineup: Lineup, slot: Slot) -> bool:
        player = slot.record.player_id if game.is_blind else self._plan.player_of(game)
        if not (player or game.person.key) or game.score.is_substitute is not None:
            return bool(game.score.is_substitute)
        if player and player == slot.record.player_id:
            return slot.record.is_substitute
        return player not in self._regulars(lineup.side)

    def _is_dealt_with(self, step: Callable[[SheetGame], bool | None], game: SheetGame) -> bool:
        try:
            return step(game) is not False
        except Unplaced as reason:
            # No score is lost with these: the rules would have given it.
            if game.person == NOBODY or (game.score.status in AWAY and isinstance(reason, NoRoom)):
                self._leave_out(game)
            else:
                self._plan.faults.append(Fault(str(reason), game.place))
            return True

    def _leave_out(self, game: SheetGame) -> None:
        self._plan.left_out += 1
        self._plan.unplaced.append(game.place)

    def _at_position(self, game: SheetGame) -> bool:
        if (
            not game.position
            or game.score.status in BESIDE_LINEUP
            or (game.person == NOBODY and not game.team)
        ):
            return False
        listed = [lineup for lineup, _ in self._listings(game) if not self._named_team(game)]
        lineup = self._one_of(listed, game) if listed else self._lineup_for(game)
        slot = next(slot for slot in self._slots(lineup, game) if slot.game.position == game.position)
        if (other := slot.claimed_by) and self.who(other) != self.who(game):
            raise NoRoom(
                f"{game.person.name} and {other.person.name} ({other.place}) are both in position "
                f"{game.position}: correct the file, or ignore that column (such as --column Position=ignore)"
            )
        holder = slot.record.player_id
        if slot.record.has_score and (holder, game.date, game.week, game.number) not in self._in_file:
            raise Unplaced(
                f"position {game.position} of {lineup.side} already "
                f"holds {self._names.get(holder)}’s score in "
                f"game {game.number}: correct that on the match’s recap"
            )
        self._claim(game, lineup, slot)
        return True

    def holder_of(self, game: SheetGame, slot: Slot) -> str:
        """The name of the bowler who is stored in a game's place, if it is someone else."""
        return "" if slot.record.player_id == self.who(game) else self.name_in(slot)

    def name_in(self, slot: Slot) -> str:
        return self._names.get(slot.record.player_id, "")

    def _listings(self, game: SheetGame) -> list[tuple[Lineup, Slot]]:
        player, is_beside = self._plan.player_of(game), game.score.status in BESIDE_LINEUP
        return [
            (lineup, slot)
            for lineup in self._schedule.night(game)
            for slot in lineup.slots[game.number]
            if player and slot.record.player_id == player and (slot.is_beside or not is_beside)
        ]

    def _where_listed(self, game: SheetGame) -> bool:
        """Whether the game's bowler is already in a lineup for it."""
        found = {lineup.side.pk: (lineup, slot) for lineup, slot in self._listings(game)}
        if not found:
            return False
        lineup = self._one_of([lineup for lineup, _ in found.values()], game)
        _, slot = found[lineup.side.pk]
        if game.team and not _is_team(game.team, lineup) and self._named_team(game):
            if slot.record.has_score:
                raise Unplaced(f"{game.person.name} has a score for {lineup.side}, not {quoted(game.team)}")
            return False
        if slot.claimed_by and self.who(slot.claimed_by) != self.who(game):
            return False
        self._claim(game, lineup, slot)
        return True

    def _where_replaced(self, game: SheetGame) -> bool:
        """Whether someone is in the lineup in place of the game's bowler, whose position it still is."""
        if not (player := self._plan.player_of(game)) or game.score.status in BESIDE_LINEUP:
            return False
        for lineup in self._named_team(game) or self._schedule.night(game):
            for slot in (slot for slot in lineup.slots[game.number] if slot.game.replaces == player):
                if slot.is_open:
                    self._claim(game, lineup, slot)
                    return True
                if game.score.status == ABSENT:
                    raise NoRoom
        return False

    def _in_open_position(self, game: SheetGame) -> bool:
        if game.person == NOBODY or game.score.status in BESIDE_LINEUP:
            return False
        lineup = self._lineup_for(game)
        slots = self._slots(lineup, game)
        free = [slot for slot in slots if slot.is_open]
        if not free and game.score.status not in AWAY:
            # A sheet can list both an absentee and their substitute.
            free = [slot for slot in slots if _is_only_absence(slot)]
        if not free:
            raise NoRoom(f"{lineup.side} has no place left for {game.person.name} in game {game.number}")
        regular = spaceless_key(game.in_place_of)
        theirs = [slot for slot in slots if regular and spaceless_key(self.holder_of(game, slot)) == regular]
        free = [slot for slot in theirs if slot.is_open or _is_only_absence(slot)] or free
        _, last_position = self._last_place.get(_night_key(game), (None, 0))
        order = {BOWLED: 0, ABSENT: 1}
        slot = min(free, key=lambda it: (it.game.position != last_position, order.get(it.record.status, 2)))
        self._claim(game, lineup, slot)
        return True

    def _vacancy(self, game: SheetGame) -> bool:
        if game.person != NOBODY:
            return False
        lineup = self._lineup_with_room(game)
        free = (slot for slot in lineup.slots[game.number] if slot.is_open)
        slot = min(
            free, key=lambda it: (it.game.position != game.position, it.record.status not in VACANCIES)
        )
        self._claim(game, lineup, slot)
        return True

    def _blinds(self, games: Sequence[SheetGame]) -> None:
        """Rows named `Blind` are the absences of the bowlers who are left, if there are just as many."""
        lineups, rows = {}, defaultdict(list)
        for game in games:
            try:
                lineup = self._lineup_with_room(game)
            except Unplaced:
                self._leave_out(game)
            else:
                lineups[lineup.side.pk] = lineup
                rows[lineup.side.pk, game.number].append(game)
        for (side, number), blinds in rows.items():
            slots = lineups[side].slots[number]
            present = {None, *(self.who(slot.claimed_by) for slot in slots if slot.claimed_by)}
            left = [slot for slot in slots if slot.is_open and slot.record.player_id not in present]
            for at, game in enumerate(blinds):
                if len(left) == len(blinds):
                    self._is_dealt_with(partial(self._claim, lineup=lineups[side], slot=left[at]), game)
                else:
                    self._leave_out(game)

    def _lineup_with_room(self, game: SheetGame) -> Lineup:
        """With no team named, a row with no bowler belongs with the nearest rows whose lineup has room."""
        lineups = self._named_team(game) if game.team else self._schedule.night(game)
        lineups = [each for each in lineups if any(slot.is_open for slot in each.slots[game.number])]
        if not game.team:
            distances = [
                (abs(other.place.row - game.place.row), other.place.row, at)
                for at, lineup in enumerate(lineups)
                for slot in lineup.slots[game.number]
                if (other := slot.claimed_by)
            ]
            lineups = [lineups[at] for *_, at in sorted(distances)[:1]]
        if not lineups:
            raise NoRoom
        return self._one_of(lineups, game)

    def _beside(self, game: SheetGame) -> bool:
        lineup = self._lineup_for(game)
        like = self._slots(lineup, game)[0].game
        beside = [slot for slots in lineup.slots.values() for slot in slots if slot.is_beside]
        holders = {
            slot.game.position: self.who(slot.claimed_by) if slot.claimed_by else slot.record.player_id
            for slot in beside
        }
        own = (at for at, holder in holders.items() if holder == self.who(game))
        position = next(chain(own, (at for at in count(MAX_LINEUP + 1) if at not in holders)))
        if position > MAX_LINEUP + MAX_EXTRAS:
            raise Unplaced(f"at most {MAX_EXTRAS} can bowl beside one lineup")
        new = Game(
            season_id=like.season_id,
            side=lineup.side,
            date=like.date,
            scoring=like.scoring,
            position=position,
            number=game.number,
        )
        lineup.slots[game.number].append(slot := Slot(new, GameRecord(None)))
        self._claim(game, lineup, slot)
        return True

    def _slots(self, lineup: Lineup, game: SheetGame) -> list[Slot]:
        if not lineup.slots[game.number]:
            raise NoRoom(f"{lineup.side} has no place left for {game.person.name} in game {game.number}")
        return lineup.slots[game.number]

    def _lineup_for(self, game: SheetGame) -> Lineup:
        night = self._schedule.night(game)
        if not any(lineup.slots[game.number] for lineup in night):
            raise NoRoom(f"{game.person.name} has a game {game.number}, but that night's matches do not")
        last_lineup, _ = self._last_place.get(_night_key(game), (None, 0))
        team = self._teams.get(self._plan.player_of(game) or 0)
        lineups = self._named_team(game) or [each for each in night if each is last_lineup]
        lineups = lineups or [each for each in night if each.side.team_id == team]
        if not lineups:
            lineups = [each for each in night if any(slot.is_open for slot in each.slots[game.number])]
            if len(lineups) != 1 or game.team:
                raise Unplaced(
                    f"{game.person.name} is in no team's lineup that night: "
                    "name their team in a Team column, or put them in the lineup first"
                )
        return self._one_of(lineups, game)

    def _named_team(self, game: SheetGame) -> list[Lineup]:
        return [each for each in self._schedule.night(game) if game.team and _is_team(game.team, each)]

    def _one_of(self, lineups: Sequence[Lineup], game: SheetGame) -> Lineup:
        """Choose among a team's matches.

        A team can have two matches on a date: its own week's, and one that was moved.
        """
        tests: list[Callable[[Lineup], bool]] = [
            lambda it: it.match.week.number == game.week,
            lambda it: game.date in (it.match.date, night_of(it.match.week.date, it.match.date)),
            lambda it: _is_team(game.team, it),
        ]
        for test in tests:
            lineups = list(filter(test, lineups)) or lineups
        if len(lineups) > 1:
            raise Unplaced(
                f"{game.person.name} could be in two matches that night: add a Week or Team column"
            )
        return lineups[0]

    def _claim(self, game: SheetGame, lineup: Lineup, slot: Slot) -> None:
        earlier = self._seen.setdefault((self.who(game), lineup.match.pk, game.number), game)
        if earlier is not game and game.person != NOBODY:
            raise Unplaced(f"{game.person.name}'s game {game.number} is also in {earlier.place}")
        if lineup.match.needs_a_date and not (game.date or slot.record.has_score):
            raise Unplaced(
                f"the match of {lineup.side} in week {game.week} is postponed and has no date: "
                "say when it was bowled, in its settings"
            )
        if game.scoring not in ("", slot.game.scoring):
            raise Unplaced(f"this game is scored {game.scoring}, but its match is {slot.game.scoring}")
        if slot.claimed_by:
            self._leave_out(slot.claimed_by)
        else:
            self.placed.append((lineup, slot))
        slot.claimed_by = game
        if game.person != NOBODY:
            self._last_place[_night_key(game)] = lineup, slot.game.position


def _is_only_absence(slot: Slot) -> bool:
    return bool(slot.claimed_by and slot.claimed_by.score.status == ABSENT and not slot.record.has_score)


def _night_key(game: SheetGame) -> tuple[str, object]:
    return game.person.key, (game.date, game.week)


def _is_team(text: str, lineup: Lineup) -> bool:
    team = lineup.side.team
    return team is not None and (
        spaceless_key(text) == spaceless_key(team.name) or ordinal(text) == team.number
    )
