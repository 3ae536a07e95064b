"""A recap in blocks, a team to each."""

import pytest

from leagues.exchange.spreadsheets.values import KnownTeam
from tests.leagues.exchange.spreadsheets.samples import DAY, pdf, printed, read, web_page, workbook

TEAMS = [KnownTeam(1, "Otters", ["Ann Lee", "Ben Ray"]), KnownTeam(2, "Wrens", ["Cy Orr", "Di Fox"])]
TITLE = ["Tuesday Doubles, week 6, 13th October 2026"]
HEADINGS = ["Name", "M/F", "Hcp", "Gm1", "Gm2", "Gm3", "Total", "Gm1", "Gm2", "Gm3", "Total"]
SCORES = {
    "Ann Lee": [150, 160, 171],
    "Ben Ray": [201, 188, 140],
    "Cy Orr": [99, 132, 120],
    "Eve Sub": [177, 143, 165],
}
EXPECTED = [
    (team, position, name, SCORES[name])
    for team, names in (("Otters", ["Ann Lee", "Ben Ray"]), ("Wrens", ["Cy Orr", "Eve Sub"]))
    for position, name in enumerate(names, 1)
]
SAVED_AS = {
    "workbook": lambda rows: workbook(Recap=rows),
    "web page": web_page,
    "tabs": lambda rows: "\n".join("\t".join(map(str, row)) for row in rows),
    "aligned": printed,
    "single spaces": lambda rows: "\n".join(" ".join(str(it) for it in row if it != "") for row in rows),
    "pdf": lambda rows: pdf("Standings\n1  Otters  15  5  2346\n2  Wrens  5  15  2136", printed(rows)),
}


def figures(games, handicap):
    with_handicap = [game + handicap for game in games]
    return [*games, sum(games), *with_handicap, sum(with_handicap)]


def block(title, names, headings=HEADINGS, label="Total"):
    totals = list(map(sum, zip(*(SCORES[name] for name in names), strict=True)))
    one, other = ([name, "F", 12 * at, *figures(SCORES[name], 12 * at)] for at, name in enumerate(names))
    rows = [
        title,
        headings,
        one,
        other,
        [label, "", "", *figures(totals, 12)],
        ["Points", "", "", 1, 0, 1, 2],
    ]
    return [row for row in rows if row]


def recap(first=("1 - Otters", "Lane 2"), second=("Team 2", "Lane 1"), **how):
    return [TITLE, *block(first, ["Ann Lee", "Ben Ray"], **how), *block(second, ["Cy Orr", "Eve Sub"], **how)]


def in_season(content, **options):
    return read(content, is_for_season=True, teams=TEAMS, team_size=2, **options)


def lineups(content, **options):
    file = in_season(content, **options)
    assert (file.faults, [it.text for it in file.questions if not it.answer]) == ([], [])
    assert {(game.date, game.week) for game in file.games} == {(DAY, 6)}
    found = {}
    for game in file.games:
        who = game.team, game.position, game.person.name
        found.setdefault(who, []).append(game.score.total or game.score.status)
    return [(*who, scores) for who, scores in found.items()]


def changed(rows, name, *cells):
    return [[name, "F", 0, *cells] if row[0] == name else row for row in rows]


@pytest.mark.parametrize("kind", SAVED_AS)
def test_it_reads_alike_however_it_was_saved(kind):
    assert lineups(SAVED_AS[kind](recap())) == EXPECTED


@pytest.mark.parametrize(
    "how",
    [
        {"headings": HEADINGS[:7]},
        {"headings": [*HEADINGS[:6], "Gm4", *HEADINGS[7:]]},
        {"headings": ["Namn", "K", "Hcp", "S1", "S2", "S3", "Summa"], "label": "Summa"},
        {"headings": [], "label": ""},
        {"first": [1], "second": ["Wrens"]},
        {"first": ["Bahn 2"], "second": []},
    ],
)
def test_headings_may_be_wrong_foreign_or_missing(how):
    assert lineups(SAVED_AS["tabs"](recap(**how))) == EXPECTED


@pytest.mark.parametrize("save", [SAVED_AS["tabs"], lambda rows: printed(rows, [18, *[7] * 10, 18, 7])])
def test_blocks_side_by_side(save):
    left, right = block(["Otters"], ["Ann Lee", "Ben Ray"]), block(["Wrens"], ["Cy Orr", "Eve Sub"])
    rows = [[*one, *[""] * (11 - len(one)), *other] for one, other in zip(left, right, strict=True)]
    assert lineups(save([TITLE, *rows])) == EXPECTED
    assert "cannot be told apart" in str(in_season(SAVED_AS["single spaces"]([TITLE, *rows])).faults[0])


@pytest.mark.parametrize("kind", ["tabs", "aligned", "single spaces"])
@pytest.mark.parametrize(("series", "questions"), [(481, ["series", "totals"]), (490, ["totals"])])
def test_a_slip_stops_it(kind, series, questions):
    rows = changed(recap(), "Ann Lee", 159, 160, 171, series, 159, 160, 171, series)
    assert [question.key for question in in_season(SAVED_AS[kind](rows)).questions] == questions


@pytest.mark.parametrize("kind", ["tabs", "aligned", "single spaces"])
@pytest.mark.parametrize("scratch", [[210, 188, 140, 529], [201, 188, 140, 592]])
def test_a_slip_in_the_scratch_games_never_lets_those_with_handicap_stand_in(kind, scratch):
    file = in_season(SAVED_AS[kind](changed(recap(), "Ben Ray", *scratch, 213, 200, 152, 565)))
    assert "series" in [question.key for question in file.questions]
    assert [game.score.total for game in file.games[3:6]] == scratch[:3]


@pytest.mark.parametrize("kind", ["tabs", "single spaces"])
@pytest.mark.parametrize("scratch", [["2O1", 188, 140, 529], ["", 188, 140, 328]])
def test_nor_does_a_scratch_game_that_is_mistyped_or_missing(kind, scratch):
    file = in_season(SAVED_AS[kind](changed(recap(), "Ben Ray", *scratch, 213, 200, 152, 565)))
    assert file.faults or file.questions
    assert 213 not in [game.score.total for game in file.games]


@pytest.mark.parametrize("kind", ["aligned", "single spaces"])
def test_games_that_are_given_only_with_handicap_are_not_passed_over(kind):
    rows = [row for row in changed(recap(), "Ben Ray", *[""] * 4, 213, 200, 152, 565) if row[0] != "Total"]
    assert "cannot be told apart" in str(in_season(SAVED_AS[kind](rows)).faults[0])


def test_a_small_childs_games_are_not_taken_for_points():
    rows = [row for row in changed(recap(), "Ben Ray", *figures([12, 25, 9], 0)) if row[0] != "Total"]
    assert lineups(printed(rows))[1] == ("Otters", 2, "Ben Ray", [12, 25, 9])


def test_a_bowler_whose_name_could_label_averages_is_asked_about():
    text = printed(recap()).replace("Eve Sub    ", "Eve Average")
    assert lineups(text, answers={"row:Eve Average": "games"})[-1][2] == "Eve Average"


def test_a_slip_where_the_games_with_handicap_come_first():
    rows = changed(recap(), "Ben Ray", 210, 188, 140, 529, 213, 200, 152, 565)
    file = in_season(printed([row[:3] + row[7:] + row[3:7] if row[10:] else row for row in rows]))
    assert ([it.key for it in file.questions], file.games[3].score.total) == (["series", "totals"], 210)


def test_a_missed_game_keeps_its_place_or_is_a_fault():
    rows = changed(recap(), "Ann Lee", 150, "", 171, 321)
    games = in_season(printed(rows)).games
    assert [(game.number, game.score.total) for game in games[:2]] == [(1, 150), (3, 171)]
    assert "cannot be told apart" in str(in_season(SAVED_AS["single spaces"](rows)).faults[0])


@pytest.mark.parametrize("cells", [["a150", "b150", "B150", 450], ["absent"], [150, 150, 150, 450]])
def test_an_absence_is_never_read_as_games(cells):
    text = printed(changed(recap(), "Ann Lee", *cells))
    answers = {"totals": "ignore", "equal:Ann Lee 150": "absent"}
    assert lineups(text, answers=answers) == [("Otters", 1, "Ann Lee", ["absent"] * 3), *EXPECTED[1:]]


def test_a_blind_that_names_its_bowler():
    text = printed(recap(), (24, 7)).replace("Ann Lee        ", "BLIND (Ann Lee)")
    answers = {"marked-absent": "absent"}
    assert lineups(text, answers=answers) == [("Otters", 1, "Ann Lee", ["absent"] * 3), *EXPECTED[1:]]


def test_a_title_that_disagrees_with_the_rosters_is_asked_about():
    text = printed(recap(first=["Team 2"]))
    [question] = in_season(text).questions
    assert lineups(text, answers={question.key: "1"}) == EXPECTED


def test_a_second_date_in_the_titles_is_asked_about():
    text = printed([["Printed 20 October 2026"], *recap()])
    [question] = in_season(text).questions
    assert lineups(text, answers={question.key: "13th October 2026"}) == EXPECTED


def test_a_game_and_its_handicap_are_not_two_games():
    assert read("Namn;Poäng;Tillägg;Summa\nAnn;150;40;190\nBen;120;64;184", date=DAY).games == []
