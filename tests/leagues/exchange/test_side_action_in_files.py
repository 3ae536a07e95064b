import json

import pytest

from leagues.core.queries.books import read_ledger
from leagues.core.queries.pots import read_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.season_file import pots as file_pots
from leagues.exchange.season_file.faults import FaultyFile
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Change, Player, Season
from leagues.models.money import SIDE_ACTION
from leagues.nights.services.reverting import revert
from leagues.rules.pots.dealing import deal
from tests.leagues.exchange.season_samples import read, sample
from tests.writes import preview_of

FOUR = {"zoe": 1, "raj": 1, "kim": 1, "sub": 1}
HIGH = {"key": "high", "name": "High", "kind": "high", "fee": "2.00", "prizes": ["100%"], "entries": FOUR}
PAIRS = HIGH | {"key": "pairs", "name": "Pairs", "kind": "mystery-doubles"}
DRAW = [["zoe", "kim"], ["sub", "raj"]]
EIGHT = [*FOUR, "a", "b", "c", "d"]
BRACKETS = HIGH | {"key": "set", "name": "Set", "kind": "brackets", "entries": dict.fromkeys(EIGHT, 2)}
PAYMENT = {"date": "2027-03-04", "kind": "payment", "bowler": "zoe", "amount": "2.00", "week": 1}


def season_with(*pots, week=1, **books):
    """Week 1 is two games, and bowled. Week 2 is three, and to come."""
    document = sample()
    document["bowlers"] += [{"id": code, "name": f"Extra {code}"} for code in "abcd"]
    document["weeks"][1]["games"] = 3
    document["weeks"][week - 1]["side_action"] = list(pots)
    return document | ({"side_action_books": books} if books else {})


def store(document, actor=COMMAND_LINE):
    return import_season(file=read(document), actor=actor, replace=True)


def exported(**options):
    return json.loads(export_season(Season.objects.get(), **options))


def doubts_of(document):
    return preview_of(lambda actor: store(document, actor)).doubts


@pytest.mark.parametrize(
    ("pot", "fault"),
    [
        (HIGH | {"entries": {"bob": 1}}, 'entries.bob: no bowler "bob"'),
        (HIGH | {"entries": {"zoe": 2}}, 'entries.zoe: "zoe" can have at most 1 entry'),
        (HIGH | {"entries": {"zoe": "1"}}, 'entries.zoe: must be a whole number from 0 to 2,000, not "1"'),
        (HIGH | {"entries": ["zoe"]}, "entries: must be an object of bowler ids"),
        (HIGH | {"entries": {"\ud800": 1}}, "entries."),
        (HIGH | {"games": [4]}, "games: there is no game 4 in a night of 3 games"),
        (HIGH | {"fee": "2.001"}, "fee: 2.001 has too many decimals"),
        (HIGH | {"prizes": ["1", "101%"]}, "prizes[1]: A percentage is from 0% to 100%"),
        (HIGH | {"unit": "0"}, "unit: prizes cannot be rounded to nothing"),
        (HIGH | {"lives": 2}, "lives: only for eliminator, and this pot’s kind is high"),
        (HIGH | {"draw": DRAW}, "draw: only for brackets and mystery-doubles"),
        (HIGH | {"events": ["singles"]}, "events: only a tournament has events"),
        (HIGH | {"key": "a\nb"}, "key: must be some text on one line"),
        (PAIRS | {"draw": [["zoe", "bob"]]}, 'draw[0][1]: no bowler "bob"'),
        (PAIRS | {"draw": [["zoe", 1.5]]}, "draw[0][1]: must be some text"),
        (PAIRS | {"draw": [["zoe", "kim"], ["zoe", "raj"]]}, 'draw: "zoe" has 2 places, but bought 1 entry'),
        (BRACKETS | {"draw": [[*EIGHT[:7], None]]}, "draw[0]: this pot has no byes"),
        (BRACKETS | {"draw": [[]] * 2001}, "draw: at most 2,000 brackets or pairs, not 2,001"),
    ],
)
def test_a_faulty_pot_is_refused_with_its_place(pot, fault):
    with pytest.raises(FaultyFile) as refused:
        read(season_with(pot, week=2))
    [found] = refused.value.faults
    assert found.startswith(f"weeks[1].side_action[0].{fault}")


@pytest.mark.parametrize(
    ("document", "fault"),
    [
        (season_with(HIGH, HIGH), 'weeks[0].side_action[1].key: there is already a pot "high"'),
        (season_with(BRACKETS), "weeks[0].side_action[0].games: there is no game 3 in a night of 2 games"),
        (season_with(*[HIGH] * 21), "weeks[0].side_action: at most 20 pots, not 21"),
        (season_with(usual_pots=[HIGH]), "side_action_books.usual_pots[0].entries: unknown key"),
        (season_with(ledger=[PAYMENT | {"reverses": 3}]), "side_action_books.ledger[0]: line 3 is not an"),
        (
            season_with(ledger=[{"date": "2027-03-05", "kind": "payment", "bowler": "zoe", "amount": 2}]),
            "side_action_books.ledger[0].week: missing: no week is on 2027-03-05",
        ),
    ],
)
def test_other_faults_have_their_place_too(document, fault):
    with pytest.raises(FaultyFile) as refused:
        read(document)
    assert [each[: len(fault)] for each in refused.value.faults] == [fault]


def test_a_key_is_any_text_and_what_changes_nothing_is_let_pass():
    idle = {"seed": 0, "draw": [], "byes": False, "ties": "both", "lives": 1}
    plain = HIGH | {"key": "High game #2 (é)"}
    assert read(season_with(plain | idle)).side_action.pots == read(season_with(plain)).side_action.pots


@pytest.mark.parametrize(("currency", "unit"), [("JPY", 1), ("KWD", 10)])
def test_prizes_are_rounded_to_a_hundredth_or_as_near_as_the_currency_allows(currency, unit):
    pots = read(season_with(HIGH, PAIRS | {"unit": "0.01"}, currency=currency)).side_action.pots[1]
    assert [pot.terms.unit for pot in pots] == [unit, unit]


def test_a_bowler_given_twice_in_the_entries_is_refused():
    text = json.dumps(season_with(HIGH)).replace('"raj": 1', '"zoe": 1')
    with pytest.raises(FaultyFile, match=r"side_action\[0\].entries.zoe: given twice"):
        read_season_file(text.encode())


def test_a_pot_can_have_hundreds_of_entrants_but_a_file_leaves_only_so_much_to_deal(monkeypatch):
    entries = {f"n{number}": 1 for number in range(504)}
    document = season_with(BRACKETS | {"entries": entries}, week=2)
    document["bowlers"] += [{"id": code, "name": code} for code in entries]
    assert len(read(document).side_action.pots[2][0].entries) == 504
    monkeypatch.setattr(file_pots, "MAX_DEALT", 62)
    with pytest.raises(FaultyFile, match=r"side_action\[0\]: a file can leave at most 62 brackets"):
        read(document)


def test_the_currency_is_the_books_or_else_dollars():
    in_yen = read(season_with(HIGH | {"fee": 200}) | {"money": {"currency": "JPY"}}).side_action
    assert (in_yen.currency.code, in_yen.pots[1][0].terms.fee) == ("JPY", 200)
    assert read(season_with(HIGH)).side_action.currency.code == "USD"
    assert read(season_with()).side_action is None


@pytest.mark.django_db
class TestStoring:
    def test_every_key_comes_back_and_the_public_copy_has_none(self):
        usual = {key: value for key, value in HIGH.items() if key != "entries"}
        limits = {"division": "Senior", "lowest_average": 0, "highest_average": 180, "most_entries": 4}
        pots = [
            BRACKETS | limits | {"byes": True, "ties": "next-game", "games": [3, 2, 1], "handicap": True}
            | {"seed": 0, "draw": [[*EIGHT[:7], None]], "times_dealt": 3, "dealt_late": True}
            | {"selling": True},
            HIGH | {"best": 2, "unit": "1.00", "rounding": "up", "prizes": ["3.00", "12.5%"]},
            HIGH | {"key": "out", "kind": "eliminator", "lives": 2},
            PAIRS | {"selling": True},
        ]  # fmt: skip
        books = {"currency": "EUR", "decimals": 2, "usual_pots": [usual], "ledger": [PAYMENT]}
        store(season_with(*pots, week=2, **books))
        document = exported()
        assert (document["weeks"][1]["side_action"], document["side_action_books"]) == (pots, books)
        assert "money" not in document
        assert "side_action" not in json.dumps(exported(is_public=True))
        assert doubts_of(document) == []
        store(document)
        assert exported() == document

    def test_a_pot_with_no_draw_is_dealt_from_its_seed_or_a_new_one(self):
        season = store(season_with(PAIRS | {"seed": 7}, PAIRS | {"key": "new"}))
        codes = dict(season.registrations.values_list("player", "code"))
        seeded, new = read_pots(season.pots.all())[1]
        assert (seeded.seed, seeded.was_dealt_late, new.was_dealt_late) == (7, False, True)
        for pot in (seeded, new):
            assert (pot.draw, pot.times_dealt, pot.is_selling) == (deal(pot, pot.seed, codes), 1, False)

    def test_a_junior_is_refused_unless_they_were_marked_after_they_entered(self):
        document = season_with(HIGH)
        document["bowlers"][0]["junior"] = True
        with pytest.raises(FaultyFile, match=r'side_action\[0\].entries.zoe: "zoe" is a junior'):
            read(document)
        store(season_with(HIGH))
        Player.objects.filter(name="Zoë Müller").update(is_junior=True)
        assert len(read(exported()).side_action.pots[1][0].entries) == 4
        assert "Zoë Müller is marked as a junior here" in doubts_of(season_with(HIGH, PAIRS))[0]

    def test_prizes_above_the_takings_are_asked_about(self):
        [doubt] = doubts_of(season_with(HIGH | {"prizes": ["9.00"]}, PAIRS))
        assert doubt.startswith(
            "Week 1: The prizes of High come to $9.00, but 4 bowlers would pay only $8.00"
        )
        assert not Season.objects.exists()


@pytest.mark.django_db
class TestReplacing:
    @pytest.fixture(autouse=True)
    def stored(self):
        store(season_with(HIGH, PAIRS | {"draw": DRAW}, currency="EUR", ledger=[PAYMENT]))
        return exported()

    @pytest.mark.parametrize("pots", [(), (HIGH, PAIRS)])
    def test_a_file_that_says_less_keeps_the_pots_the_draw_and_the_ledger(self, stored, pots):
        store(season_with(*pots))
        assert exported() == stored

    def test_the_preview_says_what_goes_and_a_revert_brings_it_back(self, stored):
        document = season_with(PAIRS | {"draw": DRAW[::-1], "entries": FOUR | {"a": 1}}, ledger=[PAYMENT])
        assert doubts_of(document) == [
            "Week 1, High: it is not in the file, so it goes, with its 4 entries.",
            "Week 1, Pairs: who is entered changes, from the 4 entries stored to the file’s 5 entries.",
            "Week 1, Pairs: its published draw is replaced.",
        ]
        store(document)
        [pairs] = exported()["weeks"][0]["side_action"]
        assert (pairs["times_dealt"], pairs["dealt_late"]) == (2, True)
        revert(change=Change.objects.latest("pk"), actor=COMMAND_LINE)
        assert exported() == stored

    def test_an_unsold_pot_that_the_night_no_longer_fits_goes_until_the_revert(self):
        store(season_with(BRACKETS | {"entries": {}}, week=2))
        before = exported()
        assert not store(sample() | {"bowlers": before["bowlers"]}).pots.exists()
        revert(change=Change.objects.latest("pk"), actor=COMMAND_LINE)
        assert exported() == before

    def test_a_draw_that_was_cancelled_after_a_score_is_not_dealt_again(self):
        store(season_with(HIGH, PAIRS | {"draw": []}))
        with pytest.raises(Refused, match="never dealt again"):
            store(season_with(HIGH, PAIRS))

    def test_the_ledger_grows(self):
        season = store(season_with(HIGH, ledger=[PAYMENT, PAYMENT | {"bowler": "raj"}]))
        assert (len(read_ledger(season, SIDE_ACTION)), read_ledger(season)) == (2, [])

    def test_what_would_lose_or_change_money_is_refused(self, stored):
        without_sub, without_week = season_with(), season_with()
        del without_sub["bowlers"][3], without_week["weeks"][0]
        for document, refusal in (
            (
                season_with(HIGH, PAIRS | {"seed": 5}),
                "a score is in, so its stored draw is never dealt again",
            ),
            (
                season_with(ledger=[PAYMENT | {"amount": 3}]),
                r"side_action_books.ledger\[0\]: this is not line",
            ),
            (season_with(HIGH, currency="USD"), "its currency and decimals cannot change"),
            (without_sub, "Sam Spare is entered in High in week 1, so must stay"),
            (without_week, "Money has changed hands for week 1’s side action"),
        ):
            with pytest.raises(Refused, match=refusal):
                store(document)
        assert exported() == stored
