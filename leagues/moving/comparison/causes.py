"""Why another program's figure is likely to differ from ours, and how ours was reached."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.moving.comparison.figures import Pairs, night_of_week
from leagues.moving.comparison.pairs import Figure, Pair, Value, shown_as
from leagues.moving.rules.handicap_search import SheetHandicap, find_handicap_rules, in_words
from leagues.rules.facts import ABSENT, AWAY, carried_highs
from leagues.rules.match.results import SideResult
from leagues.rules.season.bowlers import BowlerFigures, BowlerNight
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.settings import HIGHS, MAX_SCORE, TIE_BREAKS, Rules
from leagues.rules.wording.explain import explain_handicap, explain_score, explain_season_average
from leagues.rules.wording.phrases import counted, listed, named_weeks

_MOST_GUESSES = 4
_MOST_TYPED_GAP = 200


class Reason(NamedTuple):
    working: str
    cause: str


class Causes:
    def __init__(self, pairs: Pairs, result: SeasonResult, week: int) -> None:
        self._pairs, self._result, self._week = pairs, result, week
        self._their_rule = self._find_their_rule()

    def of_bowler(self, pair: Pair[BowlerFigures], role: str) -> Reason:
        ours, rules = pair.ours, self._result.rules_in(self._week)
        if role.startswith("game-"):
            night = night_of_week(ours, self._week)
            scores = [each for each in (night.scores if night else ()) if role == f"game-{each.game.number}"]
            return Reason(
                explain_score(rules, scores[0]) if scores else "No score.", _of_game(pair.figures[role])
            )
        if role == "entering":
            return Reason("As on their page.", "An entering average typed differently.")
        if role == "won":
            carried = shown_as(ours.bowler.carried_points)
            return Reason(
                f"{carried} were carried in.", "A game that went the other way, or a setting for points."
            )
        if role == "handicap":
            return Reason(
                explain_handicap(self._result.rules_after(self._week), ours.next), self._of_handicap(pair)
            )
        if role in HIGHS:
            return self._of_high(
                pair, role, carried_highs(ours.bowler), was_carried=bool(ours.bowler.carried_games)
            )
        cause = self._of_average(pair) if role == "average" else self._of_totals(pair)
        return Reason(explain_season_average(ours), cause)

    def of_team(self, pair: Pair[Standing], role: str) -> Reason:
        team, sides = pair.ours.team, self._sides(pair)
        if role == "place":
            breaks = (
                listed([TIE_BREAKS[each] for each in self._result.ranking_rules(self._week).tie_breaks])
                or "nothing"
            )
            is_points = any(each.differs("won") for each in self._table_of(pair))
            cause = (
                "It follows from the points that differ."
                if is_points
                else "A setting: the tie-breaks, or how teams are ranked."
            )
            return Reason(f"{shown_as(pair.ours.points)} points, with ties broken by {breaks}.", cause)
        if role in HIGHS:
            return self._of_high(
                pair, role, carried_highs(team), was_carried=bool(team.carried_won or team.carried_lost)
            )
        is_pins, carried = role.endswith("pins"), self._carried(pair, role)
        if role == "games_won":
            working = f"{shown_as(carried)} were carried in."
            return Reason(working, "A game that went the other way, or games won that were not carried in.")
        weekly = [
            f"{shown_as(getattr(side if is_pins else side.points, role))} in week {week}"
            for week, side in sides
        ]
        working = ", ".join([f"{shown_as(carried)} carried in"] * bool(carried) + weekly) or "Nothing so far"
        return Reason(f"{working}.", self._of_team_pins(pair, role) if is_pins else self._of_points(pair))

    def _carried(self, pair: Pair[Standing], role: str) -> Value:
        is_since = pair.is_segment and self._result.segment_of(self._week) != self._result.first_segment
        line = Standing.carried_in(pair.ours.team, segment=pair.is_segment)
        return 0 if is_since else getattr(line, role)

    def _table_of(self, pair: Pair[Standing]) -> list[Pair[Standing]]:
        return self._pairs.teams.segment if pair.is_segment else self._pairs.teams.year

    def _sides(self, pair: Pair[Standing]) -> list[tuple[int, SideResult]]:
        first = self._result.segment_of(self._week) if pair.is_segment else 0
        weeks = (
            week
            for week in self._result.regular_weeks
            if week.number <= self._week and week.facts.segment >= first
        )
        sides = ((week.number, side) for week in weeks for match in week.matches for side in match.sides)
        return [(number, side) for number, side in sides if side.team.id == pair.ours.team.id]

    def _of_totals(self, pair: Pair[BowlerFigures]) -> str:
        games, pins, nights = int(pair.gap("games")), int(pair.gap("pins")), pair.ours.nights
        if games:
            return (
                _of_more_games(nights, games, pins) if games > 0 else _of_fewer_games(nights, -games, -pins)
            )
        typed = [role for role in pair.figures if role.startswith("game-") and pair.differs(role)]
        if typed:
            return f"A game typed differently in week {self._week}."
        if abs(pins) > _MOST_TYPED_GAP:
            return "Several games typed differently, or other pins carried in."
        slips = [
            f"week {night.week}’s {total} as {total + pins}"
            for night in reversed(nights)
            for total in night.totals
            if _could_be_typed_for(total, total + pins)
        ]
        guess = f" Perhaps they have {', or '.join(slips)}." if 0 < len(slips) <= _MOST_GUESSES else ""
        return f"A game typed differently, by {counted(abs(pins), 'pin')}.{guess}"

    def _of_average(self, pair: Pair[BowlerFigures]) -> str:
        ours, theirs = pair.ours, pair.figures["average"].theirs
        if pair.differs("pins") or pair.differs("games"):
            return "It follows from the pins and games."
        if ours.exact_average and theirs == int(ours.exact_average + 0.5):
            return "Their program rounds averages. Here, the fraction is dropped."
        if "pins" not in pair.figures and theirs != ours.bowler.entering_average:
            return (
                "A game typed differently, or an absence counted as bowled. "
                "A sheet with pins and games would show which."
            )
        return (
            "A setting: how many games an entering average is used for, "
            "or a drop limit. Or the sheet’s own figures disagree."
        )

    def _of_handicap(self, pair: Pair[BowlerFigures]) -> str:
        if pair.differs("average") or pair.differs("pins") or pair.differs("games"):
            return "It follows from the average."
        if self._their_rule:
            return f"A setting: their handicaps fit {self._their_rule}."
        if (
            pair.ours.next_average != pair.ours.average
            or pair.ours.games < self._result.rules_after(self._week).entering_average_games
        ):
            return (
                "A setting: how many games an entering average is used for, "
                "or this bowler’s entering average."
            )
        return "A handicap set by hand there, or a division that has its own rule."

    def _find_their_rule(self) -> str:
        """Another rule, if one explains their handicaps much better than ours does."""
        given = [
            pair for pair in self._pairs.bowlers if "handicap" in pair.figures and not pair.differs("average")
        ]
        wrong = sum(pair.differs("handicap") for pair in given)
        if wrong < 2:
            return ""
        rows = [
            SheetHandicap(
                pair.name,
                pair.ours.next.basis,
                int(pair.figures["handicap"].theirs or 0),
                pair.ours.bowler.division,
            )
            for pair in given
        ]
        rules = self._result.rules_after(self._week)
        best = find_handicap_rules(rows, rules).candidates[:1]
        is_better = best and len(best[0].misses) * 2 <= wrong
        return in_words(Rules.from_dict(rules.to_dict() | best[0].settings)) if is_better else ""

    def _of_high(
        self,
        pair: Pair[BowlerFigures] | Pair[Standing],
        role: str,
        carried: dict[str, int],
        *,
        was_carried: bool,
    ) -> Reason:
        working = f"The best so far{', with the one carried in' * (role in carried)}."
        if was_carried and role not in carried and pair.gap(role) > 0:
            return Reason(
                working, "A high from before the move that was not carried in. Type it on their page."
            )
        if pair.differs("pins") or pair.differs("scratch_pins"):
            return Reason(working, "It follows from a game that differs.")
        return Reason(
            working,
            "A handicap that differed that night."
            if "handicap" in role
            else "Two games typed differently, or a setting: which nights count.",
        )

    def _of_team_pins(self, pair: Pair[Standing], role: str) -> str:
        gap, sides = pair.gap(role), self._sides(pair)
        if not pair.figures[role].ours or (
            sides and not self._carried(pair, role) and self._carried(pair, "won")
        ):
            return "These pins were not carried in. Type them on the team’s page."
        if role == "handicap_pins" and gap == pair.gap("scratch_pins"):
            return "It follows from the scratch pins."
        members = {score.game.player for _, side in sides for game in side.games for score in game.scores}
        mistyped = [
            each
            for each in self._pairs.bowlers
            if (each.ours.bowler.player in members or each.ours.bowler.team == pair.ours.team.id)
            and each.differs("pins")
            and not each.differs("games")
        ]
        if mistyped and (role == "handicap_pins" or sum(each.gap("pins") for each in mistyped) == gap):
            since = ", and the handicaps since" * (role == "handicap_pins")
            return f"A game typed differently for {listed([each.name for each in mistyped])}{since}."
        if weeks := [week for week, side in sides if getattr(side, role) == -gap]:
            return f"Their sheet seems to lack {named_weeks(weeks)}."
        if role == "handicap_pins" and "scratch_pins" in pair.figures and not pair.differs("scratch_pins"):
            return "The handicaps differ" + (
                f": theirs fit {self._their_rule}." if self._their_rule else " in some week."
            )
        away = sum(
            score.game.status in AWAY for _, side in sides for game in side.games for score in game.scores
        )
        if away and gap % away == 0:
            return (
                f"A setting: each of the team’s {away} absent or vacancy "
                f"scores seems to differ by {abs(gap) / away}."
            )
        return "A game typed differently, or a setting for absent and vacancy scores."

    def _of_points(self, pair: Pair[Standing]) -> str:
        contested = pair.gap("won") + pair.gap("lost") + pair.gap("unearned")
        if contested and "lost" in pair.figures:
            nights = abs(contested) / (self._result.rules.points_on_offer or 1)
            if nights % 1 == 0 and nights <= 2:
                return f"One sheet has {counted(int(nights), 'night')} more. Check the week, and any make-up."
            return "A setting: the points for a game or the series, or how a bye’s unearned points count."
        others = [
            each.name
            for each in self._table_of(pair)
            if each is not pair and each.gap("won") == -pair.gap("won")
        ]
        against = f", perhaps against {' or '.join(others)}" if 0 < len(others) <= 2 else ""
        is_pins = pair.differs("scratch_pins") or pair.differs("handicap_pins")
        return f"A game or series went the other way{against}." + " See the pins that differ." * is_pins


def _of_game(figure: Figure) -> str:
    ours, theirs = (str(each)[:1].isalpha() for each in figure)
    if not figure.ours:
        return "A game that is not entered here."
    if ours and theirs:
        return "A setting: how absent and vacancy scores are worked out."
    if ours or theirs:
        return f"An absence counted as bowled {'on their sheet' if ours else 'here'}."
    return "A game typed differently."


def _of_more_games(nights: Sequence[BowlerNight], games: int, pins: int) -> str:
    """Their sheet has more games than we do."""
    absences = {
        night.week: own
        for night in nights
        if (own := [each.score or 0 for each in night.scores if each.game.status == ABSENT])
    }
    every = [score for own in absences.values() for score in own]
    weeks = [week for week, own in absences.items() if (len(own), sum(own)) == (games, pins)]
    if weeks or games == len(every):
        return f"An absence counted as bowled on their sheet: {named_weeks(weeks[-1:] or absences)}."
    return (
        f"{counted(games, 'game')} more on their sheet: "
        "a night that is not entered here, such as one as a substitute."
    )


def _of_fewer_games(nights: Sequence[BowlerNight], games: int, pins: int) -> str:
    for night in reversed(nights):
        if (len(night.totals), sum(night.totals)) == (games, pins):
            if games > 1 and len(set(night.totals)) == 1:
                return (
                    "An absence counted as bowled here: "
                    f"week {night.week} has {games} games of {night.totals[0]}."
                )
            why = "bowled as a substitute" if night.scores[0].game.substitute else "or has it as an absence"
            return f"Their sheet leaves out week {night.week}, {why}."
        if games == 1 and pins in night.totals:
            return f"Their sheet leaves out the {pins} of week {night.week}, or has it as an absence."
    return (
        f"{counted(games, 'game')} fewer on their sheet: a night that it lacks, "
        "or an absence counted as bowled here."
    )


def _could_be_typed_for(one: int, other: int) -> bool:
    """Whether two digits are swapped, or one is wrong."""
    first, second = f"{one:03}", f"{other:03}"
    wrong = sum(a != b for a, b in zip(first, second, strict=False))
    return 0 <= other <= MAX_SCORE and (wrong == 1 or (wrong == 2 and sorted(first) == sorted(second)))
