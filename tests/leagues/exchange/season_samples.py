import json

from leagues.exchange.season_file.reader import read_season_file


def sample():
    """Doubles over two games: one week bowled, one to come."""
    return {
        "format": "bowling-season",
        "version": 1,
        "league": "Thursday Pairs",
        "season": "Spring",
        "slug": "pairs",
        "rules": {"team_size": 2, "games_per_night": 2},
        "bowlers": [
            {"id": "zoe", "name": "Zoë Müller", "entering_average": 150},
            {"id": "raj", "name": "Raj Rao", "entering_average": 180},
            {"id": "kim", "name": "Kim D’Arcy"},
            {"id": "sub", "name": "Sam Spare", "entering_average": 140},
        ],
        "teams": [
            {"number": 1, "name": "Señores", "roster": ["zoe", "raj"]},
            {"number": 2, "name": "Hooks", "roster": ["kim"]},
        ],
        "weeks": [
            {
                "number": 1,
                "date": "2027-03-04",
                "matches": [
                    {
                        "lane": 3,
                        "sides": [
                            {
                                "team": 1,
                                "lineup": [
                                    {"bowler": "zoe", "games": [161, "9- " * 10]},
                                    {"bowler": "raj", "games": [200, "absent"]},
                                ],
                            },
                            {
                                "team": 2,
                                "lineup": [
                                    {"bowler": "kim", "games": [130, 141]},
                                    {"games": ["vacant", "vacant"]},
                                ],
                            },
                        ],
                    }
                ],
            },
            {
                "number": 2,
                "date": "2027-03-11",
                "matches": [{"lane": 1, "sides": [{"team": 2}, {"team": 1}]}],
            },
        ],
    }


SIDE = ("weeks", 0, "matches", 0, "sides", 0)
GAME = (*SIDE, "lineup", 0, "games", 0)


def with_value(path, value, document=None):
    document = place = document or sample()
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return document


def read(document):
    return read_season_file(json.dumps(document).encode())
