"""What a secretary types in a recap's box: `187`, `a` or `b`, `v`, `d`, `i145`, notation, or `p96 1-6`."""

import re
from dataclasses import replace

from leagues.rules.averages import ENTERING, SEASON, InForce, Pinfall, tally
from leagues.rules.facts import (
    ABSENT,
    AWAY,
    BOWLED,
    DUMMY,
    FRAMES,
    INJURED,
    PARTIAL,
    VACANT,
    MatchFacts,
    night_of,
)
from leagues.rules.match.byes import against_drawn
from leagues.rules.match.record import GameRecord
from leagues.rules.match.results import MatchResult, Score
from leagues.rules.match.scoring import score_match
from leagues.rules.season.bowlers import pinfall_of
from leagues.rules.season.replay import SeasonResult
from leagues.rules.settings import MAX_SCORE
from scoring import VARIANTS, BowlingGame, InvalidGame, Roll

MAX_TYPED = 120

_WORDS = {
    spelling: status
    for word, status in {"absent": ABSENT, "blind": ABSENT, "vacant": VACANT, "dummy": DUMMY}.items()
    for spelling in (word, word[0])
}
_INJURED = re.compile(r"i ?([0-9]{1,3})")
_PARTIAL = re.compile(r"p(?:(?P<pins>.*)[\s,])?(?P<first>\d{1,2})[-–](?P<last>\d{1,2})")
_SHORTEST_GAME = 10
_STRIKE_FRAME, _BEST_SPARE_FRAME = 30, 19
# About three standard deviations of a league bowler's games; slips of a finger mostly lose pins.
_FAR_BELOW, _FAR_ABOVE = 70, 90
USUAL_SCORES = range(50, 280)


def box_text(record: GameRecord) -> str:
    """What the box shows. Typing it again changes nothing."""
    if record.status in AWAY:
        return record.status[0]
    if record.status == INJURED:
        return f"i{record.total}"
    total = "" if record.total is None else str(record.total)
    return f"p{total} {record.first_frame}-{record.last_frame}" if record.status == PARTIAL else total


def read_box(text: str, stored: GameRecord, scoring: str) -> GameRecord:
    """What `stored` becomes when this is typed in its box. Raises InvalidGame."""
    if len(text) > MAX_TYPED:
        raise InvalidGame(f"a box takes at most {MAX_TYPED} characters")
    text = text.strip().lower()
    blank = GameRecord(stored.player_id, is_substitute=stored.is_substitute)
    if text in _WORDS:
        record = replace(blank, status=_WORDS[text])
    elif stored.player_id is None:
        raise InvalidGame("no one bowls here: put a bowler in first, or type v")
    elif injured := _INJURED.fullmatch(text):
        record = replace(blank, status=INJURED, total=int(injured[1]))
    elif text.startswith("p"):
        record = _read_partial(text, blank, scoring)
    else:
        record = _with_pins(text, blank, scoring)
    record = record.checked(scoring)
    # The total from the paper agrees with the balls, so the balls stay.
    return stored if not record.rolls and box_text(record) == box_text(stored) else record


def _read_partial(text: str, blank: GameRecord, scoring: str) -> GameRecord:
    found = _PARTIAL.fullmatch(text)
    if not found:
        raise InvalidGame("type a partial game as the pins bowled and their frames, such as p96 1-6")
    partial = replace(blank, status=PARTIAL, first_frame=int(found["first"]), last_frame=int(found["last"]))
    return _with_pins((found["pins"] or "").strip(" ,"), partial.checked(scoring), scoring)


def _with_pins(text: str, blank: GameRecord, scoring: str) -> GameRecord:
    if not text:
        return blank
    frames = blank.last_frame - blank.first_frame + 1
    if text.isdecimal() and len(text) < _SHORTEST_GAME:
        return replace(blank, total=_possible(int(text), frames, scoring))
    if frames == FRAMES and len(text) < _SHORTEST_GAME and not set(text) & set("x/"):
        raise InvalidGame(f"type a score from 0 to {MAX_SCORE}, a or b for absent, or v for vacant")
    record = replace(blank, rolls=_read_rolls(text, blank.first_frame, scoring)).checked(scoring)
    if record.total is None:
        raise InvalidGame(f"these balls stop before the end of frame {blank.last_frame}")
    return record


def _read_rolls(text: str, first_frame: int, scoring: str) -> tuple[Roll, ...]:
    missed = first_frame - 1
    return BowlingGame.from_notation("-- " * missed + text, scoring).rolls[2 * missed :]


def _possible(total: int, frames: int, scoring: str) -> int:
    perfect = _STRIKE_FRAME * frames
    if (
        not VARIANTS[scoring].has_bonus_balls
        and perfect - _STRIKE_FRAME + _BEST_SPARE_FRAME < total < perfect
    ):
        raise InvalidGame(f"{total} cannot be bowled with current-frame scoring")
    return total


def likely_scores(held: InForce) -> range:
    return likely_for(_known_average(held))


def _known_average(held: InForce) -> int | None:
    return held.basis if held.source in (ENTERING, SEASON) else None


def likely_for(average: int | None) -> range:
    return USUAL_SCORES if average is None else range(average - _FAR_BELOW + 1, average + _FAR_ABOVE)


def doubt_about(score: Score) -> str:
    """Why a possible score may yet be a slip of the finger, or nothing."""
    if score.game.total is None or score.game.status != BOWLED:
        return ""
    return doubt_for(score.game.total, _known_average(score.in_force))


def doubt_for(total: int, average: int | None) -> str:
    if total in likely_for(average):
        return ""
    if average is None:
        return f"{total} is unusual for a new bowler"
    return (
        f"{total} is {abs(total - average)} {'over' if total > average else 'under'} the average of {average}"
    )


def score_draft(season: SeasonResult, draft: MatchFacts) -> MatchResult:
    """One of the season's matches as it would be with other games, without replaying the rest."""
    week = season.week_of(draft.id)
    date = night_of(week.date, draft.date)
    earlier: dict[int, Pinfall] = {}
    for player in {game.player for game in draft.games if game.player}:
        earlier[player] = pinfall_of([night for night in season.nights[player] if night.date < date])
    alongside = [
        match
        for match in week.facts.matches
        if match.id != draft.id and night_of(week.date, match.date) == date
    ]
    games = (game for match in (draft, *alongside) for game in match.games)
    tonight = tally(games, week.rules, season.registrations)
    alone = score_match(week.rules, draft, season.registrations, earlier, tonight)
    return against_drawn(alone, season.matches[draft.id].drawn)
