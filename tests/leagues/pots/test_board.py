"""What is published about a pot, with no database."""

from leagues.pots.rules.board import Board
from leagues.pots.rules.entrants import Entrant
from leagues.rules.pots.dealing import deal
from leagues.rules.pots.facts import PotFacts, Run
from leagues.rules.pots.results import work_out
from tests.pots import terms

NAMES = dict(enumerate(["Ann", "Bob", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida"], 1))
BRACKET = [1, 2, 3, 4, 5, 6, 7, None]
# Ann and Bob tie in game 1, and Gus has the bye.
GAMES = {
    1: [200, 150, 190],
    2: [200, 210, 180],
    3: [170, 160, 100],
    4: [160, 300, 300],
    5: [150, 190, 220],
    6: [140, 100, 100],
    7: [100, 180, 100],
}


def board(pot, games, **facts):
    """`games` has each entrant's run, or as many of their three games as are bowled."""
    runs = {
        who: each if isinstance(each, Run) else Run([*each, None, None, None][:3])
        for who, each in games.items()
    }
    stored = PotFacts(pot, **{"entries": dict.fromkeys(games, 1), "is_selling": False} | facts)
    entrants = {who: Entrant(NAMES[who], run) for who, run in runs.items()}
    return Board([work_out(stored, runs, 3)], entrants)


def panel(pot, games, **facts):
    return board(pot, games, **facts).panels()[0]


def after(count):
    return {who: games[:count] for who, games in GAMES.items()}


def tree(pot, games):
    shown = board(pot, games, draw=[BRACKET])
    return shown.trees(shown.brackets())[0]


def boxes(drawn, game):
    return [[(line.name, line.score, line.outcome) for line in box] for box in drawn.rounds[game].boxes]


def figures(shown):
    return [(row.name, *row.figures) for row in shown.ranking.rows]


def test_a_bracket_shows_a_tie_a_bye_and_its_places():
    drawn = tree(terms(), GAMES)
    assert boxes(drawn, 0)[0] == [("Ann", 200, "tied"), ("Bob", 200, "tied")]
    assert boxes(drawn, 0)[3] == [("Gus", 100, "won"), ("Bye", None, "")]
    assert boxes(drawn, 1)[0] == [("Ann", 150, ""), ("Bob", 210, "won"), ("Cat", 160, "")]
    assert boxes(drawn, 2) == [[("Bob", 180, "2nd"), ("Eve", 220, "1st")]]
    assert drawn.waits == ""


def test_a_tie_that_the_next_game_breaks_waits_for_that_game():
    pot = terms(ties="next-game")
    drawn = tree(pot, GAMES | {2: [200]})
    assert drawn.waits == "Waiting for game 2 from Bob."
    assert boxes(drawn, 1)[0] == [("", None, ""), ("Cat", 160, "")]
    assert boxes(tree(pot, GAMES), 0)[0] == [("Ann", 200, ""), ("Bob", 200, "won tie-break")]


def test_reverse_brackets_wait_for_their_own_first_game():
    drawn = tree(terms(games=(3, 2, 1)), after(2))
    assert [each.title for each in drawn.rounds] == ["Game 3", "Game 2", "Game 1"]
    assert drawn.waits == "Waiting for game 3 from Ann, Bob, Cat, Dev, Eve and Fay."


def test_the_alive_list_gives_way_to_firsts_and_seconds_with_or_without_prizes():
    facts = {"draw": [BRACKET, [1, 3, 2, 4, 5, 6, 7, None]], "entries": dict.fromkeys(GAMES, 2)}
    alive = dict(figures(panel(terms(), after(1), **facts)))
    assert [alive[name] for name in ("Ann", "Cat", "Dev")] == ["2 of 2", "1 of 2", "0 of 2"]
    decided = figures(panel(terms(prizes=(4000,)), GAMES, **facts))
    assert decided[:3] == [("Eve", 2, 2, 0), ("Bob", 2, 0, 2), ("Ann", 2, 0, 0)]


def test_someone_with_no_score_has_no_total_or_place():
    shown = panel(terms("high", prizes=(900,)), {1: [], 2: [150], 3: [160, 100]})
    assert [(row.place, row.name, *row.figures, row.is_paid, row.note) for row in shown.ranking.rows] == [
        (1, "Cat", 260, True, ""),
        (2, "Bob", 150, False, ""),
        (None, "Ann", None, False, ""),
    ]
    assert shown.waits == "Waiting for game 1 from Ann; game 2 from Bob; game 3 from Cat."


def test_all_who_share_a_paid_place_win_a_prize_once_sales_have_closed():
    pot = terms("high", prizes=(900,), games=(1,))
    rows = panel(pot, GAMES).ranking.rows
    assert [(row.place, row.note) for row in rows[:3]] == [(1, "Wins a prize"), (1, "Wins a prize"), (3, "")]
    selling = panel(pot, GAMES, is_selling=True)
    assert selling.waits == "Sales are still open, so nothing is final."
    assert not any(row.note for row in selling.ranking.rows)


def test_a_provisional_handicap_holds_up_only_a_handicap_pot():
    games = {1: GAMES[1], 2: Run(GAMES[2], 20, is_provisional=True)}
    waits = panel(terms("high", handicap=True), games).waits
    assert waits == "Waiting for the handicap of Bob, which is still provisional."
    assert panel(terms("high"), games).waits == ""


def test_an_eliminator_shows_its_lines_and_who_went_out_when():
    ranking = panel(terms("eliminator"), GAMES).ranking
    assert ranking.lines == [160, 185, ""]
    assert [(row.place, row.name, *row.games, row.note) for row in ranking.rows[:5]] == [
        (1, "Dev", 160, 300, 300, "Wins a prize"),
        (2, "Bob", 200, 210, 180, "Wins a prize"),
        (None, "Ann", 200, 150, "", "Out after game 2"),
        (None, "Cat", 170, 160, "", "Out after game 2"),
        (None, "Eve", 150, "", "", "Out after game 1"),
    ]


def test_an_eliminator_waits_only_for_the_game_that_it_has_reached():
    shown = panel(terms("eliminator", lives=2), after(2) | {7: [100]})
    assert shown.waits == "Waiting for game 2 from Gus."
    assert figures(shown)[3:5] == [("Dev", 2), ("Eve", 1)]
    assert not any(row.place for row in shown.ranking.rows)


def test_a_pairs_game_says_when_half_of_it_is_in():
    shown = panel(terms("mystery-doubles"), {1: [200, 150], 2: [100], 3: []}, draw=[[1, 2]])
    [row] = shown.ranking.rows
    assert (row.name, *row.games, *row.figures) == ("Ann & Bob", 300, "150+…", None, 450)
    assert shown.draw[-1][:2] == ("Refunded", "1 of 3 entries.")
    assert shown.draw[-1].detail == "Cat (1)."


def test_a_pot_with_no_draw_lists_its_entries_and_says_why():
    selling = panel(terms(), {1: []}, entries={1: 4}, is_selling=True)
    assert (figures(selling), selling.draw) == ([("Ann", 4)], [])
    assert "The draw is made when they close" in selling.waits
    assert "Too few entered" in panel(terms(), {1: []}, draw=[]).about
    assert "It was cancelled" in panel(terms(), dict.fromkeys(NAMES, ()), draw=[]).about


def dealt(bought):
    entries = dict.fromkeys(NAMES, bought)
    return {
        "entries": entries,
        "seed": 7,
        "draw": deal(PotFacts(terms(), entries), 7, NAMES),
        "times_dealt": 1,
    }


def published(**facts):
    shown = panel(terms(), dict.fromkeys(NAMES, ()), **dealt(2) | facts)
    return {fact.label: "!" * fact.is_warning + fact.text for fact in shown.draw}


def test_a_draw_is_published_with_what_checks_it():
    assert published() == {
        "Seed": "7",
        "Check": "These entries and this seed give this draw.",
        "Rematches": "No two bowlers meet more than once in the first round. The least possible is once.",
        "Drawn": "Once.",
        "Refunded": "2 of 18 entries.",
    }


def test_whatever_is_unusual_about_a_draw_is_a_warning():
    assert published(seed=8)["Check"].startswith("!These entries and this seed do not give this draw.")
    assert published(times_dealt=2)["Drawn"] == "!Twice."
    assert published(was_dealt_late=True)["Drawn"] == "!Once, and late: a score was already in."
    assert published(is_selling=True)["Sales"].startswith("!Reopened")
    given = published(seed=None, draw=[[1, 2, 3, 4, 5, 6, 7, 8]] * 2)
    assert "Check" not in given
    assert given["Rematches"].endswith("more than twice in the first round. The least possible is once.")


def test_a_tv_shows_every_bracket_and_comes_back_to_the_tables():
    screens = board(terms(), dict.fromkeys(NAMES, ()), **dealt(20)).screens()
    assert [bracket.number for each in screens for _, bracket in each.brackets] == [*range(1, 23)]
    assert [at for at, each in enumerate(screens) if each.panels] == [0, 6]
