"""What spectators are told: the lines, what an entry needs, the marks and the drawn stages."""

import pytest

from leagues.tournaments.rules.chasing import Chaser, need_in_words, need_of
from leagues.tournaments.rules.drawing import screenfuls
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts
from leagues.tournaments.rules.screens import screens_of
from leagues.tournaments.rules.standings import standings_in
from leagues.tournaments.rules.tables import in_pages
from tests.tournaments import purse, result, singles, stage


def parts(event, **more):
    return standings_in(result(event, **more))[0].divisions[0].parts


def listed(part):
    """Each row's place and what it is told, with the lines between."""
    found = []
    for row in part.table.rows:
        found.append(" | ".join([f"{row.place or '-'} {row.name}", *row.marks, *row.needs]))
        found += [f"{line.kind} {line.total}" for line in row.lines_below]
    return found


def boxes(column):
    return [[(line.name, line.score, line.outcome) for line in box] for box in column.boxes]


@pytest.mark.parametrize(
    ("chaser", "holder", "size", "words"),
    [
        (Chaser(200, [10, 10]), Chaser(632), 1, "needs 412 in 2 games"),
        (Chaser(190, [0, 0]), Chaser(400, [0]), 1, "needs 210 in 1 game"),
        (Chaser(380, [0]), Chaser(400, [0]), 1, "20 behind"),
        (Chaser(90, [0, 0]), Chaser(400, [0]), 1, "310 behind"),
        (Chaser(290, [10]), Chaser(600), 1, "needs 300 in 1 game"),
        (Chaser(289, [10]), Chaser(600), 1, "out of reach"),
        (Chaser(590, [40]), Chaser(600), 1, "needs any score in 1 game"),
        (Chaser(400, [-5]), Chaser(600), 1, "needs 205 in 1 game"),
        (Chaser(280, [0], bonus=30), Chaser(600), 1, "320 behind"),
        (Chaser(400, [0], bonus=30), Chaser(400), 1, "level"),
        (Chaser(400, [5, 15]), Chaser(800), 2, "needs 380 in 1 game"),
        (Chaser(200, [15, 5, 15]), Chaser(800), 2, "needs 565 in 3 scores"),
    ],
)
def test_only_games_in_hand_are_set_against_the_gap(chaser, holder, size, words):
    assert need_in_words(need_of(chaser, holder), size) == words


def test_both_lines_are_drawn_and_a_later_squad_has_no_place_yet():
    games = [250, 250], [240, 240], [200, 200], [190, None], [50, None], [None, None]
    event = singles(*games, purse=purse(300, 200, 100), stages=[stage("stepladder", 2)])
    (qualifying,) = parts(event)
    assert listed(qualifying) == [
        "1 Bowler 1",
        "2 Bowler 2",
        "cut 480",
        "3 Bowler 3",
        "cash line 400",
        "4 Bowler 4 | Cut: needs 290 in 1 game | Cash: needs 210 in 1 game",
        "5 Bowler 5 | Cut: out of reach | Cash: out of reach",
        "- Bowler 6 | Cut: needs 480 in 2 games | Cash: needs 400 in 2 games",
    ]
    assert [row.prize for row in qualifying.table.rows] == [0, 0, 100, 0, 0, 0]


def test_there_is_no_line_or_prize_among_those_who_have_not_bowled():
    (part,) = parts(singles(200, None, None, purse=purse(300, 200), stages=[stage("block", 2)]))
    assert listed(part) == ["1 Bowler 1", "- Bowler 2", "- Bowler 3"]
    assert [row.standing.prize for row in part.table.rows] == [300, 0, 0]


def test_all_who_tie_for_the_last_prize_are_above_the_cash_line():
    (part,) = parts(singles(200, 190, 190, 180, purse=purse(300, 200)))
    assert listed(part)[1:] == ["2 Bowler 2", "2 Bowler 3", "cash line 190", "4 Bowler 4"]


def test_the_cash_line_is_in_the_stage_that_settles_it():
    block = stage("block", 3, {"s1": [150], "s2": [160], "s3": [170]})
    qualifying, final = parts(
        singles(200, 190, 180, 170, is_closed=True, purse=purse(300, 200), stages=[block])
    )
    assert [line.kind for line in qualifying.table.lines] == ["cut"]
    assert listed(final) == ["1 Bowler 3", "2 Bowler 2", "cash line 160", "3 Bowler 1"]


def test_a_tie_at_the_cut_waits_for_its_roll_off():
    def after(*roll_off):
        return parts(
            singles(200, 190, 190, 180, is_closed=True, stages=[stage("block", 2, roll_off=roll_off)])
        )[0]

    assert listed(after())[1:4] == [
        "2 Bowler 2 | Waits for a roll-off",
        "2 Bowler 3 | Waits for a roll-off",
        "cut 190",
    ]
    assert "Bowler 2, Bowler 3" in after().notices[0]
    assert listed(after("s3", "s2"))[1:4] == [
        "2 Bowler 3 | Won the roll-off",
        "cut 190",
        "2 Bowler 2 | Lost the roll-off",
    ]


def test_the_cut_passes_over_a_withdrawn_entry_and_a_lesser_re_entry():
    event = singles([250, None], [200, 200], [150, 150], [100, 100], stages=[stage("block", 2)])
    first, *others = event.entries
    entries = [
        first._replace(games=[[300, 300]], is_withdrawn=True),
        *others,
        EntryFacts("again", [2], [[290, None]]),
    ]
    entries[2] = entries[2]._replace(games=[[140, 140]])
    assert listed(parts(event._replace(entries=entries))[0]) == [
        "1 Bowler 1 | Withdrawn",
        "2 Bowler 2",
        "3 Bowler 3",
        "cut 280",
        "4 Bowler 4",
        "- Bowler 2 | Re-entry, not their best",
    ]


def test_a_correction_that_overtakes_a_stage_is_told():
    ladder = stage("stepladder", 3, {"s1": {2: 200}, "s2": {1: 210}, "s4": {1: 190, 2: 180}})
    qualifying, final = parts(singles(200, 190, 180, 170, 160, is_closed=True, stages=[ladder]))
    assert listed(qualifying)[2:5] == ["3 Bowler 3 | Did not go on", "cut 180", "4 Bowler 4 | Went on"]
    assert "stands as it was confirmed" in final.notices[0]
    assert "no longer show a win for Bowler 4" in final.notices[1]
    assert boxes(final.columns[0]) == [[("Bowler 2", "210", "won"), ("Bowler 4", "190", "went on")]]


def test_a_knockout_shows_games_won_and_who_is_out():
    games = {"s1": [200, 200], "s2": [200, 150, 180], "s3": [190, 160, 180], "s4": [100, 100]}
    _, final = parts(
        singles(200, 190, 180, 170, is_closed=True, stages=[stage("knockout", 4, games, best_of=3)])
    )
    assert boxes(final.columns[0]) == [
        [("Bowler 1", "2", "won"), ("Bowler 4", "0", "")],
        [("Bowler 2", "1", "roll-off to come"), ("Bowler 3", "1", "roll-off to come")],
    ]
    assert final.series[0].endswith("Bowler 1 v Bowler 4: 200–100, 200–100")
    assert [row.place for row in final.table.rows] == [None, None, None, 4]


def test_match_play_has_each_record_and_bonus():
    play = stage("round-robin", 2, {"s1": [180], "s2": [200]}, carry=True)
    _, final = parts(singles(200, 190, is_closed=True, has_handicap=False, stages=[play]))
    assert final.table.figures == ["Carried", "W-L-T", "Bonus"]
    assert [(*row.figures, row.total) for row in final.table.rows] == [
        (190, "1-0-0", 30, 420),
        (200, "0-1-0", 0, 380),
    ]


def test_a_team_adds_its_bowlers_games():
    team = EventFacts(
        "d", "Doubles", 2, 3, entries=[EntryFacts("d1", [1, 2], [[150, "missed", None], [160, 170, None]])]
    )
    (row,) = parts(team)[0].table.rows
    assert row.games == [310, 170, None]
    assert [(each.name, each.total) for each in row.members] == [("Bowler 1", 150), ("Bowler 2", 330)]


def test_all_events_counts_the_games_left_in_every_event():
    events = singles(200, 150), singles(200, None, key="late")
    found = result(*events, all_events=AllEventsFacts(["singles", "late"], purse=purse(500)))
    assert listed(standings_in(found)[-1].divisions[0].parts[0]) == [
        "1 Bowler 1",
        "cash line 400",
        "2 Bowler 2 | Cash: needs 250 in 1 game",
    ]


def test_lists_run_on_from_page_to_page():
    lists = ["abc", "de", "f"]
    pages = in_pages([*map(len, lists)], 2)
    assert [[lists[at][kept] for at, kept in page.items()] for page in pages] == [
        ["ab"],
        ["c", "d"],
        ["e", "f"],
    ]


def test_a_tv_pages_through_the_events_that_have_begun():
    screens = screens_of(standings_in(result(singles(*range(100, 113), None), singles(None, key="late"))))
    assert [(each.standings.name, len(each.part.table.rows)) for each in screens] == [
        ("Singles", 12),
        ("Singles", 1),
    ]


def test_a_tall_knockout_takes_several_screens():
    knockout = stage("knockout", 32, {f"s{number}": [] for number in range(1, 33)})
    _, final = parts(singles(*range(200, 168, -1), is_closed=True, stages=[knockout]))
    halves = screenfuls(final.columns)
    assert [[len(column.boxes) for column in half] for half in halves] == [[8, 4, 2, 1]] * 2
    assert [box for half in halves for box in half[0].boxes] == final.columns[0].boxes
