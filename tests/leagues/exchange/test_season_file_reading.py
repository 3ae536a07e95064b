import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.exchange.season_file.contents import MAX_BYTES
from leagues.exchange.season_file.faults import MAX_FAULTS, FaultyFile
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import write_season_file
from leagues.exchange.standings_export import standings_data
from leagues.rules.season.replay import replay
from tests.leagues.exchange.season_samples import GAME, SIDE, read, sample, with_value

AT_SIDE = "weeks[0].matches[0].sides[0]"
AT_GAME = f"{AT_SIDE}.lineup[0].games[0]"


def faults_of(data):
    with pytest.raises(FaultyFile) as caught:
        read_season_file(data if isinstance(data, bytes) else json.dumps(data).encode())
    return caught.value.faults


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (("format",), "darts", 'format: must be "bowling-season", not "darts"'),
        (("version",), 2, "version: 2 is newer"),
        (("version",), "1", "version: must be 1"),
        (("slug",), "two words", "slug: must be up to 80"),
        (("leage",), "x", "leage: unknown key (did you mean league?)"),
        (("league",), "x" * 101, "league: at most 100 characters"),
        (("league_settings",), {"time_zone": "Mars/Base"}, "league_settings.time_zone: must be a time zone"),
        (("rules", "team_size"), 9, "rules.team_size: must be a whole number from 1 to 8"),
        (("rules", "handicap"), 9, "rules.handicap: unknown setting"),
        (("bowlers", 3, "id"), "zoe", 'bowlers[3].id: there is already a bowler "zoe"'),
        (("bowlers", 0, "name"), "\ud800", "bowlers[0].name: holds a character that is not text"),
        (("bowlers", 0, "name"), " ", "bowlers[0].name: must be some text"),
        (("bowlers", 0, "carried_pins"), 500, "bowlers[0].carried_pins: 500 pins cannot be bowled in 0"),
        (("bowlers", 0, "uid"), "zoe", "bowlers[0].uid: must be a UUID"),
        (("teams", 1, "roster"), ["zoe"], 'teams[1].roster[0]: "zoe" is already on the roster of team 1'),
        (("teams",), [{}] * 65, "teams: at most 64 teams, not 65"),
        (("bowlers",), [{}] * 5001, "bowlers: at most 5,000 bowlers"),
        (("weeks",), [{}] * 61, "weeks: at most 60 weeks"),
        (("rules", "games_per_night"), 7, "rules.games_per_night: must be a whole number from 1 to 6"),
        (("teams", 0, "name"), None, "teams[0].name: must be some text, not null"),
        (("weeks", 1), {"number": 2}, "weeks[1].date: missing: give a date such as"),
        ((*SIDE, "lineup", 0), 7, f"{AT_SIDE}.lineup[0]: must be an object, not 7"),
        (GAME, {"scor": 1}, f"{AT_GAME}.scor: unknown key (did you mean score?)"),
        (GAME, {"leaves": [[11]]}, f"{AT_GAME}.leaves[0][0]: must be a whole number from 1 to 10"),
        (("weeks", 1, "number"), 1, "weeks[1].number: there is already a week 1"),
        (("weeks", 1, "date"), "03/11/2027", "weeks[1].date: must be a date such as"),
        (SIDE[:-1], [], "weeks[0].matches[0].sides: a match has two sides"),
        ((*SIDE, "team"), 9, f"{AT_SIDE}.team: no team 9"),
        ((*SIDE, "team"), 2, "weeks[0].matches[0].sides[1].team: team 2 is in this week twice"),
        ((*SIDE, "forfeit"), True, f"{AT_SIDE}: give a lineup or a forfeit"),
        ((*SIDE, "points_override"), {"points": 1}, f"{AT_SIDE}.points_override.reason: missing"),
        ((*SIDE, "lineup"), [{"games": [None, None]}], f"{AT_SIDE}.lineup: team_size is 2"),
        ((*SIDE, "lineup", 0, "bowler"), "nobody", f'{AT_SIDE}.lineup[0].bowler: no bowler "nobody"'),
        (GAME[:-1], [100], f"{AT_SIDE}.lineup[0].games: games_per_night is 2"),
        (GAME, 301, f"{AT_GAME}: must be a whole number from 0 to 300, not 301"),
        (GAME, 150.5, f"{AT_GAME}: must be a whole number"),
        (GAME, True, f"{AT_GAME}: must be a total"),
        (GAME, "X 78", f"{AT_GAME}: frame 2, ball 2: 7 and 8 is more than 10 pins"),
        (GAME, "X X X", f"{AT_GAME}: the game stops before frame 4, ball 1"),
        (GAME, {"score": 100, "bowler": None}, f"{AT_GAME}: choose a bowler"),
        (GAME, {"score": 100, "bowler": "raj"}, f'{AT_SIDE}.lineup[1].games[0]: bowler "raj" is in game 1'),
        (GAME, {"score": 100, "leaves": [[7]]}, f"{AT_GAME}: there are 0 balls but 1 leaves"),
        (GAME, {"score": "9", "unfinished": True, "leaves": [[7, 10]]}, f"{AT_GAME}: frame 1, ball 1"),
    ],
)
def test_a_fault_is_named_once_with_its_path(path, value, fault):
    (found,) = faults_of(with_value(path, value))
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"[]", "must be a JSON object"),
        (b'{\n"format": }', "line 2, column 11"),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "too many digits"),
        (b"PK\x03\x04", "binary"),
        (
            json.dumps(sample()).replace('"lane": 3', '"lane": 3, "lane": 5').encode(),
            "matches[0].lane: given twice",
        ),
        (
            json.dumps(sample()).replace('"team_size": 2', '"team_size": 2, "team_size": 2').encode(),
            "rules.team_size: given twice",
        ),
        (json.dumps(dict.fromkeys(range(1000))).encode(), "more than any season or"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_season_gets_one_plain_message(data, words):
    (found,) = faults_of(data)
    assert words in found


def test_a_file_past_the_limit_is_refused():
    assert faults_of(b" " * (MAX_BYTES + 1)) == ["the file can be at most 50 MB"]


def test_every_fault_is_listed_up_to_a_limit():
    assert len(faults_of(with_value(GAME, 999, with_value(("slug",), "")))) == 2
    assert len(faults_of(with_value(("bowlers",), [{}] * 500))) == MAX_FAULTS + 1


def test_faults_are_safe_to_print():
    assert faults_of(with_value(("\x1b[2J",), 1)) == ["\\x1b[2J: unknown key"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_reads_the_same(encoding):
    text = json.dumps(sample(), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read_season_file(text.encode(encoding)) == read(sample())


@pytest.mark.parametrize("value", [161.0, "161", {"score": 161}])
def test_a_total_can_be_spelt_in_other_ways(value):
    assert read(with_value(GAME, value)) == read(sample())


@pytest.mark.parametrize(
    "path", [("archived",), ("league_settings",), (*SIDE, "forfeit"), (*SIDE, "handicap_overrides")]
)
def test_null_is_the_same_as_leaving_a_key_out(path):
    assert read(with_value(path, None)) == read(sample())


def test_notation_is_scored_by_the_seasons_rules():
    document = with_value(
        GAME, "9 " * 12, with_value((*GAME[:-1], 1), 100, with_value(("rules", "scoring"), "no-tap-9"))
    )
    assert replay(read(document).facts).bowlers()[0].high_game == 300


def paths(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key)
        yield from paths(member, (*path, key))


OPTIONAL_KEYS = [
    *((*SIDE, key) for key in ("points_override", "handicap_overrides", "lineup_before_forfeit")),
    *(("rules", key) for key in ("tie_breaks", "game_points", "scoring", "legal_lineup")),
    ("teams", 0, "carried_won"),
    ("league_settings",),
]
KEYS = [
    "score",
    "bowler",
    "leaves",
    "first_frame",
    "last_frame",
    "unfinished",
    "scoring",
    "points",
    "reason",
    "paper",
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 11) | st.integers() | st.floats() | st.text(max_size=5)
    | st.sampled_from(["zoe", "sub", "absent", "vacant", "X 7/", "²", "2027-03-05"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)  # fmt: skip


def assert_refused_or_sound(data):
    try:
        file = read_season_file(data)
    except FaultyFile as error:
        faults = error.faults
    else:
        again = read_season_file(write_season_file(file).encode())
        assert standings_data(replay(again.facts)) == standings_data(replay(file.facts))
        return
    assert faults
    assert all(len(fault) < 300 for fault in faults)


@settings(max_examples=400)
@given(st.sampled_from([*paths(sample()), *OPTIONAL_KEYS, *[GAME] * 30]), json_values)
def test_any_value_anywhere_is_refused_or_read_soundly(path, value):
    assert_refused_or_sound(json.dumps(with_value(path, value)).encode())


@settings(max_examples=200)
@given(st.integers(0, 900), st.integers(0, 3), st.binary(max_size=3))
def test_damaged_bytes_are_refused_or_read_soundly(at, cut, added):
    data = json.dumps(sample()).encode()
    assert_refused_or_sound(data[:at] + added + data[at + cut :])


def test_the_example_in_the_manual_can_be_read(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "season-file.md").read_text("utf-8")
    example = manual.split("```json")[1].split("```")[0]
    assert [row.games for row in replay(read_season_file(example.encode()).facts).bowlers()] == [2, 1]


@pytest.mark.parametrize(
    ("week", "says", "is_closed"),
    [
        (1, {}, True),
        (1, {"closed": False}, False),
        (1, {"postponed": True}, False),
        (1, {"date": "2027-03-20"}, False),
        (0, {"date": "2027-03-20"}, True),
    ],
)
def test_a_closed_weeks_matches_are_closed_unless_they_say_otherwise(week, says, is_closed):
    document = with_value(("weeks", week, "closed"), True)
    document["weeks"][week]["matches"][0] |= says
    assert read(document).facts.weeks[week].matches[0].closed == is_closed
