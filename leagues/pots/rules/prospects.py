"""Where one bowler stands in each pot, in a sentence or two. No amount is in them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from leagues.pots.rules.entrants import Played
from leagues.rules.pots.brackets import Duel
from leagues.rules.pots.dealing import is_cancelled
from leagues.rules.pots.facts import BRACKETS, ELIMINATOR, Run
from leagues.rules.pots.fields import Field
from leagues.rules.pots.nights import PotNight
from leagues.rules.pots.prizes import places_of
from leagues.rules.pots.results import PotResult
from leagues.rules.settings import MAX_SCORE
from leagues.rules.wording.phrases import counted, entries_counted, listed, ordinal

_MOST_NAMED = 3


class Prospect(NamedTuple):
    pot: str
    text: str


class _Bowler(NamedTuple):
    player: int
    run: Run
    name_of: Callable[[int], str]
    is_reader: bool


def prospects_of(played: Played, player: int, *, is_reader: bool = False) -> list[Prospect]:
    """They say "You need" if the bowler `is_reader`."""
    if player not in played.runs:
        return []
    bowler = _Bowler(player, played.runs[player], played.name, is_reader)
    entered = (pot for pot in played.pots if player in pot.stakes)
    return [Prospect(pot.terms.name, " ".join(_sentences(pot, bowler))) for pot in entered]


def match_prospects(night: PotNight, match_id: int) -> list[tuple[str, list[Prospect]]]:
    """The name and prospects of each entrant in a match: its lineups', or until then its rosters'."""
    players = dict.fromkeys(
        player
        for side in night.season.matches[match_id].facts.sides
        for player in [game.player for game in (*side.games, *side.extras)]
        or night.season.rosters[side.team.id]
    )
    return [(night.name(each), prospects_of(night, each)) for each in players if each and each in night.runs]


def _sentences(pot: PotResult, bowler: _Bowler) -> Iterator[str]:
    stake = pot.stakes[bowler.player]
    if pot.facts.is_selling and pot.terms.is_drawn:
        yield f"{entries_counted(stake.bought).capitalize()}, waiting for the draw."
    elif is_cancelled(pot.facts):
        yield "It was cancelled, so it is refunded."
    elif stake.refunded == stake.bought:
        yield "The draw had no room for this entry, so it is refunded."
    elif pot.terms.kind == BRACKETS:
        yield from _in_brackets(pot, bowler)
    elif pot.field and pot.terms.kind == ELIMINATOR:
        yield _in_eliminator(pot, pot.field, bowler)
    elif pot.field:
        yield from _in_field(pot, pot.field, bowler)
    if stake.is_waiting and pot.terms.handicap and bowler.run.is_provisional:
        yield "Waiting for tonight’s games to set a handicap."


def _in_brackets(pot: PotResult, bowler: _Bowler) -> Iterator[str]:
    player, stake = bowler.player, pot.stakes[bowler.player]
    own = [bracket for bracket in pot.brackets if player in bracket.places]
    places = Counter(win.place for win in stake.wins)
    won = listed([f"{ordinal(place)} in {places[place]}" for place in sorted(places)])
    if not (alive := [bracket for bracket in own if player in bracket.alive]):
        out = {1: "Out.", 2: "Out of both."}.get(len(own), f"Out of all {len(own)}.")
        yield f"{won} of {len(own)}." if won else out
        return
    yield f"Alive in {len(alive)} of {len(own)}{f', and {won}' if won else ''}."
    duels = (duel for bracket in alive for duels in bracket.rounds for duel in duels)
    yield from _next_duels(pot, [duel for duel in duels if duel.awaits is not None], bowler)


def _next_duels(pot: PotResult, undecided: Sequence[Duel], bowler: _Bowler) -> Iterator[str]:
    """About the next of their own games that a match waits for."""
    player, run = bowler.player, bowler.run
    rivals: dict[int, set[int]] = {}
    for duel in undecided:
        game = duel.awaits or 0
        if player in duel.unbeaten and run.score(pot.games[game], handicap=False) is None:
            rivals.setdefault(game, set()).update(set(duel.unbeaten) - {player})
    if not rivals:
        return
    game = min(rivals, key=pot.games.__getitem__)
    posted = {rival: pins for rival in rivals[game] if (pins := pot.scores[rival][game]) is not None}
    if not posted or (pot.terms.handicap and run.is_provisional):
        yield f"Game {pot.games[game]} is against {_some(sorted(map(bowler.name_of, rivals[game])))}."
        return
    handicap = run.handicap if pot.terms.handicap else 0
    needs = sorted((max(pins + 1 - handicap, 0), bowler.name_of(rival)) for rival, pins in posted.items())
    if within_reach := [f"{pins} to beat {name}" for pins, name in needs if pins <= MAX_SCORE]:
        is_next = all(run.score(earlier, handicap=False) is not None for earlier in range(1, pot.games[game]))
        when = "" if is_next else f" in game {pot.games[game]}"
        yield f"{'You need' if bowler.is_reader else 'Needs'} {_some(within_reach)}{when}."


def _in_eliminator(pot: PotResult, field: Field, bowler: _Bowler) -> str:
    if games := field.out.get(bowler.player):
        return f"Out in game {pot.games[games - 1]}, where the cut was {field.lines[games - 1]}."
    if field.is_decided:
        return f"{_place(field, bowler.player)}."
    lives = field.lives[bowler.player]
    left = f", with {lives} {'life' if lives == 1 else 'lives'}" if pot.terms.lives > 1 else ""
    return f"Still in{left}, as one of {len(field.totals)}."


def _in_field(pot: PotResult, field: Field, bowler: _Bowler) -> Iterator[str]:
    [side] = (side for side in field.totals if bowler.player in side)
    yield from (f"With {bowler.name_of(partner)}." for partner in side if partner != bowler.player)
    if any(pins is not None for player in side for pins in pot.scores[player]):
        yield f"{_place(field, bowler.player)}{'' if field.is_decided else ' so far'}."
    elif len(side) == 1:
        yield f"In, as one of {len(field.totals)}."


def _place(field: Field, player: int) -> str:
    [(place, level)] = (each for each in places_of(field.totals) if any(player in side for side in each[1]))
    return f"{'Joint ' * (len(level) > 1)}{ordinal(place)} of {len(field.totals)}"


def _some(items: Sequence[str]) -> str:
    if len(items) <= _MOST_NAMED + 1:
        return listed(items)
    return listed([*items[:_MOST_NAMED], counted(len(items) - _MOST_NAMED, "other")])
