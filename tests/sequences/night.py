"""A seeded run of all that two scorers might do to one team's sheet, checked against the reference."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

from leagues.core.services.links import scoring_link
from leagues.models import Game, Match, Player
from tests.factories import RegistrationFactory, doubles_season
from tests.sequences.reference import Reference, Row, mark, standing

NAMES, SUBSTITUTES, GAMES = ["Ann", "Ben", "Cy"], ["Eve", "Flo"], 3
WEIGHTS = {
    "ball": 12,
    "turn": 3,
    "undo": 6,
    "correct": 3,
    "reorder": 2,
    "absence": 1,
    "substitute": 1,
    "other_game": 1,
    "reload": 1,
    "offline": 3,
}


def new_link():
    season = doubles_season(rules={"team_size": len(NAMES), "games_per_night": GAMES})
    RegistrationFactory(season=season, team=season.teams.first(), position=3, player__name=NAMES[2])
    for name in SUBSTITUTES:
        RegistrationFactory(season=season, player__name=name)
    return scoring_link(Match.objects.get(week__season=season).sides.first())


class Night:
    def __init__(self, seed, link, phones):
        self.random, self.side, self.phones = Random(seed), link.side, phones
        self.sheet, self.done, self.story = Reference(NAMES, GAMES), Counter(), []

    def play(self, steps):
        """Most of a game is bowled first, so that the rest runs into the next."""
        keys = "x" * self.random.randrange(18, 28)
        self.phones[0].type(keys)
        for _ in keys:
            self.sheet.ball(10)
        for _ in range(steps):
            self.act(self.random.choice(self.phones), WEIGHTS)
        return self.done

    def act(self, phone, weights):
        [kind] = self.random.choices(list(weights), list(weights.values()))
        phone.catch_up()
        phone.expect_turn(self.sheet.turn, self.story)
        self.story.append(f"{kind} at {self.sheet.turn}, game {self.sheet.game}")
        if getattr(self, kind)(phone) is not False:
            self.done[kind] += 1
        assert self.stored() == self.sheet.games, "\n".join(self.story)

    def stored(self):
        games = {}
        stored = Game.objects.filter(side=self.side).select_related("player").prefetch_related("rolls")
        for game in stored.order_by("number", "position"):
            frames = {}
            for roll in sorted(game.rolls.all(), key=lambda roll: (roll.frame, roll.ball)):
                frames.setdefault(roll.frame, []).append(roll.pins)
            row = Row(game.player.name, game.status == "absent", list(frames.values()))
            games.setdefault(game.number, []).append(row)
        return games

    def _pins(self, frame):
        return standing(frame) if self.random.random() < 0.5 else self.random.randrange(standing(frame))

    def _tap_ball(self, phone, sheet):
        """A ball, or Next game when there is none to bowl. Gives whose it was, where, and its pins."""
        if up := sheet.up:
            pins, position = self._pins(up.open_frame), up.position
            phone.tap(mark(up.open_frame, pins), shown=(up.name, position))
            sheet.ball(pins)
            phone.expect_forecast(sheet.turn, self.story)
            return sheet.game, up.name, position, pins
        if sheet.next_game:
            phone.tap("next")
            sheet.go_to(sheet.next_game)
            return sheet.game, None, None, None
        return None

    def ball(self, phone):
        return bool(self._tap_ball(phone, self.sheet))

    def turn(self, phone):
        others = [row for row in self.sheet.rows if row.has_ball and row is not self.sheet.up]
        if others:
            row = self.random.choice(others)
            phone.tap(f"turn:{self.sheet.rows.index(row) + 1}")
            self.sheet.choose(row.name)
        return bool(others)

    def undo(self, phone):
        for _ in range(min(self.random.randint(1, 3), len(self.sheet.history))):
            phone.tap("undo")
            self.sheet.undo()

    def correct(self, phone):
        frames = [
            (row, number) for row in self.sheet.rows for number in range(1, min(len(row.frames), 9) + 1)
        ]
        if not frames:
            return False
        row, number = self.random.choice(
            [each for each in frames if each[1] >= len(each[0].frames) - 1] or frames
        )
        first = self._pins([])
        frame = [first] if first == 10 else [first, self._pins([first])]
        if frame == row.frames[number - 1]:
            return False
        text = "".join(mark(frame[:ball], pins) for ball, pins in enumerate(frame))
        phone.correct(self.sheet.rows.index(row), number, text.replace("0", "-"))
        self.sheet.correct(row.name, number, frame)
        return True

    def _lineup(self):
        """The game that Lineup opens on, and its rows."""
        is_over = not self.sheet.up and any(row.frames for row in self.sheet.rows)
        game = (is_over and self.sheet.next_game) or self.sheet.game
        return game, deepcopy(self.sheet.games[game])

    def _save_lineup(self, phone, game, rows, fields):
        ids = dict(Player.objects.values_list("name", "pk"))
        phone.set_lineup(game, {name: str(ids.get(value, value)) for name, value in fields.items()})
        self.sheet.set_lineup(game, rows)

    def reorder(self, phone):
        game, rows = self._lineup()
        one, other = self.random.sample(range(len(rows)), 2)
        rows[one], rows[other] = rows[other], rows[one]
        self._save_lineup(phone, game, rows, {f"who_{at + 1}": rows[at].name for at in (one, other)})

    def _unbowled(self, rows):
        return self.random.choice([at for at, row in enumerate(rows) if not row.frames] or [None])

    def absence(self, phone):
        game, rows = self._lineup()
        if (at := self._unbowled(rows)) is None:
            return False
        rows[at] = replace(rows[at], is_absent=not rows[at].is_absent)
        self._save_lineup(phone, game, rows, {f"how_{at + 1}": "absent" if rows[at].is_absent else "1-10"})
        return True

    def substitute(self, phone):
        game, rows = self._lineup()
        if (at := self._unbowled(rows)) is None:
            return False
        rows[at] = Row(self.random.choice(sorted({*NAMES, *SUBSTITUTES} - {row.name for row in rows})))
        self._save_lineup(phone, game, rows, {f"who_{at + 1}": rows[at].name})
        return True

    def other_game(self, phone):
        unfinished = [game for game, rows in self.sheet.games.items() if any(row.has_ball for row in rows)]
        if others := [game for game in unfinished if game != self.sheet.game]:
            self.sheet.go_to(self.random.choice(others))
            phone.score_game(self.sheet.game)
        return bool(others)

    def reload(self, phone):
        phone.reload()

    def offline(self, phone):
        """Each waiting entry ends in the box that it was tapped for, or is held with those after it."""
        believed = deepcopy(self.sheet)
        phone.go_offline()
        taps = [self._tap_ball(phone, believed) for _ in range(self.random.randint(1, 5))]
        if self.random.random() < 0.5:
            phone.reload()
            taps.append(self._tap_ball(phone, believed))
        is_disturbed = self.random.random() < 0.4
        if is_disturbed:
            other = next(each for each in self.phones if each is not phone)
            self.act(other, {kind: 1 for kind in WEIGHTS if kind != "offline"})
        held = phone.go_online()
        taps = [tap for tap in taps if tap]
        assert is_disturbed or phone.was_in_doubt or not held, "\n".join(self.story)
        self.done["held"] += held
        for game, name, position, pins in taps[: len(taps) - held]:
            if name:
                box = self.sheet.game, self.sheet.row(name).position
                assert box == (game, position), "\n".join(self.story)
                self.sheet.ball(pins, name)
            else:
                self.sheet.go_to(game)
