"""The director's own entries: who their bowlers are, and changing them afterwards."""

import pytest
from django.urls import reverse

from leagues.accounts.queries import exclusive_players
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import BakerTurn, EventEntry, Game, League, Player
from leagues.tables.questions import Questions
from leagues.tournaments.queries.reach import league_averages, reach_of
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.bands import Band
from leagues.tournaments.rules.entering import NewBowler, NewEntry
from leagues.tournaments.rules.facts import AllEventsFacts, EntryFacts, EventFacts
from leagues.tournaments.rules.league_averages import LeagueAverage, offered
from leagues.tournaments.rules.recognising import KnownBowler, Reach, Recognised
from leagues.tournaments.services import entry_edits
from leagues.tournaments.services.entries import enter
from tests.factories import UserFactory
from tests.seasons import generated_season
from tests.site.tabs import Tab
from tests.tournaments import facts, player_of, score, singles, stored
from tests.writes import acting, preview_of

MONDAY = LeagueAverage(180, 63, "Monday", "2026")
KNOWN = [KnownBowler(1, "Ann Lee", "here", True, 160), KnownBowler(2, "Robert Ode", "Monday")]
PAIRS = [EntryFacts("t1", [1, 2]), EntryFacts("t2", [3, 4])]


def recognise(*bowlers, events="aaa"):
    entries = [NewEntry(events[at], [NewBowler(*each, row=at + 1)]) for at, each in enumerate(bowlers)]
    found = Recognised(entries, Reach(KNOWN, lambda _: {2: MONDAY}), questions := Questions({}))
    return [each.bowlers[0] for each in found.entries], [each.usual for each in questions], found.warnings


@pytest.mark.parametrize(
    ("typed", "player", "average", "suggestions"),
    [
        (("ann  LEE", None), 1, 160, []),
        (("Ann Lee", 190), None, 190, [""]),
        (("Lee, Ann", 160), None, 160, [""]),
        (("Bob Ode", 170), None, 170, [""]),
        (("Robert Ode", None), 2, 180, ["2", "yes"]),
        (("Cy Fox", None), None, None, []),
    ],
)
def test_only_an_entrants_own_name_is_taken_unasked(typed, player, average, suggestions):
    [bowler], asked, _ = recognise(typed)
    assert (bowler.player, bowler.average, asked) == (player, average, suggestions)


def test_a_name_is_one_person_across_events_but_a_question_within_one():
    (one, two), asked, _ = recognise(("Cy Fox", None), ("Cy Fox", 150), events="ab")
    assert (one, one.average, asked) == (two, 150, [])
    (one, two), asked, _ = recognise(("Cy Fox", None), ("Cy Fox", 150))
    assert (one.person != two.person, asked) == (True, [""])


def test_an_average_far_below_the_leagues_is_warned_of():
    assert recognise(("Robert Ode", 166))[2] == []
    assert recognise(("Robert Ode", 165))[2] == [
        "Robert Ode is entered at 165, 15 below their league average of 180 (Monday, 2026, 63 games)."
    ]


def test_the_highest_average_with_enough_games_is_offered():
    few, higher = MONDAY._replace(average=220, games=20), MONDAY._replace(average=181, games=21)
    assert (offered([few, MONDAY, higher]), offered([few, few._replace(average=230, games=3)])) == (
        higher,
        few,
    )


def test_a_director_is_offered_only_those_whom_they_may_see(secretary):
    season = generated_season(teams=2, size=2, weeks=1, substitutes=0)
    junior, adult, *_ = players = [each.player for each in season.registrations.all()]
    Player.objects.filter(pk=junior.pk).update(is_junior=True)

    def seen():
        named = {each.player for each in reach_of(secretary, "").bowlers}
        assert league_averages(secretary, "", [each.pk for each in players]).keys() == named
        return junior.pk in named, adult.pk in named, exclusive_players(secretary).contains(adult)

    League.objects.update(is_public=False)
    assert seen() == (False, False, False)
    League.objects.update(is_public=True)
    assert seen() == (False, True, False)
    season.league.secretaries.add(secretary)
    assert seen() == (True, True, True)


def test_a_list_pasted_twice_enters_nobody_twice_unasked(client, secretary):
    tournament = stored(facts(singles(), EventFacts("doubles", "Doubles", 2)), director=secretary)
    client.force_login(secretary)

    def pasted(events):
        tab = Tab(client, reverse("paste_entries", args=[tournament.slug]))
        return tab.submit("check", text="Ann Lee 163\nBen Ode", events=events)

    pasted(["singles"]).submit("enter")
    assert "There is nobody new" in pasted(["singles"]).submit("check").text
    assert "Added 1 entry" in pasted(["singles", "doubles"]).submit("enter").text
    whole = result_of(tournament).facts
    assert [len(event.entries) for event in whole.events] == [2, 1]
    assert [(each.name, each.average) for each in whole.bowlers.values()] == [
        ("Ann Lee", 163),
        ("Ben Ode", None),
    ]


@pytest.mark.parametrize(
    ("is_known", "doubt"), [(True, "Entered already"), (False, "someone else of the same name")]
)
@pytest.mark.django_db
def test_what_another_desk_has_just_entered_is_asked_about(is_known, doubt):
    tournament = stored(facts(singles(None)))
    bowler = NewBowler("Bowler 1", player=player_of(tournament, "b1").pk if is_known else None)
    entries = [NewEntry("singles", [bowler])]
    preview = preview_of(lambda actor: enter(tournament=tournament, entries=entries, actor=actor))
    assert doubt in preview.doubts[0]


@pytest.mark.django_db
def test_a_swap_asks_before_it_hands_over_scores():
    tournament = stored(facts(singles([150, None])))
    swap = {
        "entry": EventEntry.objects.get(),
        "leaving": player_of(tournament, "b1").pk,
        "joining": NewBowler("Cy"),
    }
    preview = preview_of(lambda actor: entry_edits.swap_bowler(**swap, actor=actor))
    assert "Bowler 1 has 150 in this entry" in preview.doubts[0]
    entry_edits.swap_bowler(**swap, actor=COMMAND_LINE)
    assert list(Game.objects.order_by("number").values_list("player__name", "total")) == [
        ("Cy", 150),
        ("Cy", None),
    ]
    assert [each.name for each in Player.objects.all()] == ["Cy"]


@pytest.mark.django_db
def test_only_baker_games_that_have_not_begun_follow_the_order_and_a_swap():
    tournament = stored(facts(EventFacts("baker", "Baker", 2, 2, is_baker=True, entries=PAIRS[:1])))
    score(tournament, {("t1", 1): 170}, key="baker")
    one, two = (player_of(tournament, code).pk for code in ("b1", "b2"))
    entry = {"entry": EventEntry.objects.get(), "actor": COMMAND_LINE}
    entry_edits.edit_entry(**entry, name="", division="", squad="", order=[two, one])
    entry_edits.swap_bowler(**entry, leaving=one, joining=NewBowler("Cy"))
    turns = BakerTurn.objects.order_by("game__number", "place").values_list("player__name", flat=True)
    assert list(turns) == ["Bowler 1", "Bowler 2", "Bowler 2", "Cy"]
    assert tournament.entrants.count() == 3


@pytest.mark.django_db
def test_removing_keeps_scores_and_those_with_other_entries():
    stored(facts(singles(150), EventFacts("baker", "Baker", 2, is_baker=True, entries=PAIRS[:1])))
    with pytest.raises(Refused, match="has a score in game 1"):
        entry_edits.remove_entry(entry=EventEntry.objects.get(code="s1"), actor=COMMAND_LINE)
    entry_edits.remove_entry(entry=EventEntry.objects.get(code="t1"), actor=COMMAND_LINE)
    assert [each.name for each in Player.objects.all()] == ["Bowler 1"]


def test_a_bowler_who_is_someone_elses_too_gets_an_average_but_no_new_name(secretary):
    tournament = stored(facts(singles(None)), director=secretary)
    entrant = tournament.entrants.get()
    stored(facts(), director=UserFactory()).entrants.create(player=entrant.player, code="b1")
    edit = {"entrant": entrant, "league": MONDAY, "actor": acting(secretary)}
    with pytest.raises(Refused, match="bowls elsewhere too"):
        entry_edits.edit_bowler(**edit, values={"name": "Cy"})
    entry_edits.edit_bowler(**edit, values={"average": 180})
    assert tournament.entrants.get().average_source == "Monday, 2026, 63 games"


@pytest.mark.django_db
def test_bands_go_by_a_teams_sum_and_leave_those_with_no_average():
    doubles = EventFacts("doubles", "Doubles", 2, entries=PAIRS)
    tournament = stored(
        facts(doubles, averages={1: 170, 2: 180, 3: 179}, all_events=AllEventsFacts(["doubles"]))
    )
    for key, lowest in (("doubles", 350), (None, 180)):
        bands = [Band(0, "B"), Band(lowest, "A")]
        entry_edits.fill_divisions(tournament=tournament, key=key, bands=bands, actor=COMMAND_LINE)
    whole = result_of(tournament).facts
    assert [each.division for each in whole.events[0].entries] == ["A", ""]
    assert [each.division for each in whole.bowlers.values()] == ["B", "A", "B", ""]
