"""Short ways to write a match or a season. A bowler's id is their key in `averages`."""

from datetime import timedelta
from itertools import count

from leagues.rules.facts import (
    GameFacts,
    MatchFacts,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
)
from leagues.rules.match.scoring import score_match
from leagues.rules.season.replay import replay
from leagues.rules.settings import Rules
from leagues.rules.terms import Terms
from tests.factories import FIRST_NIGHT

_ids = count(1)


def team(number):
    return TeamFacts(number, number, f"Team {number}")


def side(number, *lineup, **facts):
    """Each position is (player, game, ...); a game is a total, None, "a", "v" or a dict of its facts."""
    games = []
    for position, (player, *cells) in enumerate(lineup, 1):
        for game, cell in enumerate(cells, 1):
            if not isinstance(cell, dict):
                cell = {"a": {"status": "absent"}, "v": {"status": "vacant", "player": None}}.get(
                    cell, {"total": cell}
                )
            games.append(GameFacts(position, game, player, id=next(_ids))._replace(**cell))
    return SideFacts(next(_ids), team(number), games, **facts)


def match(*sides, **facts):
    return MatchFacts(next(_ids), 1, sides, **facts)


def night(week):
    return FIRST_NIGHT + timedelta(weeks=week - 1)


def with_terms(facts, week, **terms):
    """These facts, with one week's terms set."""
    weeks = [each._replace(terms=Terms(**terms)) if each.number == week else each for each in facts.weeks]
    return facts._replace(weeks=weeks)


def with_change(facts, week, **settings):
    """These facts, with the rules changed from that week on."""
    return facts._replace(rule_changes=facts.rulebook.with_settings(settings, week).changes)


def singles(*scores, **facts):
    """A match of (team, score) pairs, in which each team's one bowler has the team's number."""
    return match(*(side(number, (number, score)) for number, score in scores), **facts)


def registered(averages):
    return {
        player: RegistrationFacts(player, f"b{player}", f"Bowler {player}", average)
        for player, average in averages.items()
    }


def scored(averages, *sides, **rules):
    """One match, by default with the team size and games of its first side, and no handicap."""
    shape = (
        {"team_size": sides[0].games[-1].position, "games_per_night": sides[0].games[-1].number}
        if sides[0].games
        else {}
    )
    return score_match(
        Rules.from_dict({"handicap_percent": 0} | shape | rules), match(*sides), registered(averages), {}
    )


def season(averages, *weeks, teams=2, **rules):
    """The facts of a singles season of one game a night. Each week is a list of matches."""
    return SeasonFacts(
        Rules.from_dict({"team_size": 1, "games_per_night": 1} | rules),
        [team(number) for number in range(1, teams + 1)],
        list(registered(averages).values()),
        [WeekFacts(number, number, night(number), matches) for number, matches in enumerate(weeks, 1)],
    )


def replayed(*args, **rules):
    return replay(season(*args, **rules))


def duel(first, second, **facts):
    """Bowler 1 of team 1 against bowler 2 of team 2."""
    return match(side(1, (1, first)), side(2, (2, second)), **facts)


def points(result):
    return [tuple(each.points) for each in result.sides]
