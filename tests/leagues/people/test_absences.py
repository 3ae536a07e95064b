"""Marking out, accepting, and what the lineups, the books and the mail make of it."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.queries.matches import used_matches
from leagues.core.queries.replays import season_result
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.links import bowler_links
from leagues.core.services.matches import delete_matches
from leagues.core.services.outdating import touch_season
from leagues.errors import Refused
from leagues.lanes.queries.sheets import find_sheet
from leagues.lanes.services.lineups import set_lineup
from leagues.models import Absence, Contact, Game, Letter, Player, Roll
from leagues.money.rules.night import Night
from leagues.nights.services.match_changes import set_date, set_forfeit
from leagues.nights.services.reverting import revert
from leagues.people.services import absence_letters, absences
from leagues.rules.match.lineups import Place
from leagues.rules.season.schedule import Fixture
from leagues.setup.services import rosters
from leagues.setup.services.pairings import set_pairings
from leagues.setup.services.players import merge_players
from leagues.setup.services.schedule import SchedulePlan, call_off_night, generate_schedule
from tests.books import RATE, books_now, document_of, start_books, store
from tests.captains import CaptainClient, bowl_tonight, link_of
from tests.factories import RegistrationFactory, UserFactory
from tests.leagues.nights.paper import enter
from tests.leagues.people.absent import ACTOR, Club
from tests.site.tabs import Tab
from tests.threads import at_once
from tests.writes import acting, preview_of

CALL, OFF = "Can you bowl", "You are not needed as a substitute"


@pytest.fixture(autouse=True)
def mail_is_on(settings):
    """Nothing here runs the outbox, so the letters only wait."""
    settings.SMTP_URL = "smtp://127.0.0.1?from=league@example.org"


@pytest.fixture
def club(db, secretary):
    return Club(league__secretary=secretary)


@pytest.fixture
def covered(club):
    """Sue bowls for Ann in week 1, whose lineups are stored."""
    club.out(covered_by="Sue")
    ensure_lineups(club.match())
    club.mail()
    return club


def move(club, name, team):
    values = {"team": team and club.season.teams.get(number=team)}
    rosters.update_bowler(registration=club.registration(name), name=name, values=values, actor=ACTOR)


@pytest.mark.parametrize("is_stored", [False, True])
def test_the_lineup_and_the_mail_follow_each_step(club, is_stored):
    if is_stored:
        ensure_lineups(club.match())
    club.out()
    assert club.lineup() == ["Ann absent", "Ben"]
    assert club.mail() == [("Ben", "Ann is out"), ("Sue", CALL), ("Tom", CALL)]
    club.accept("Sue")
    assert (club.lineup(game=3), club.lineup(week=2)) == (["Sue for Ann", "Ben"], ["Ann", "Ben"])
    assert club.mail() == [("Ann", "Sue bowls for Ann"), ("Ben", "Sue bowls for Ann")]
    with pytest.raises(Refused, match="Someone else has taken this place"):
        club.accept("Tom")
    club.act(absences.back_out, substitute=club.id("Sue"))
    assert club.lineup() == ["Ann absent", "Ben"]
    news = "Sue no longer bowls for Ann"
    assert club.mail() == [("Ann", news), ("Ben", news), ("Tom", CALL)]
    club.accept("Tom")
    club.mail()
    club.act(absences.come_back)
    assert (club.lineup(), club.covers()) == (["Ann", "Ben"], {})
    assert club.mail() == [("Ben", "Ann is no longer out"), ("Tom", OFF)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("tries", [[("Sue", "Ann"), ("Tom", "Ann")], [("Sue", "Ann"), ("Sue", "Cat")]])
def test_of_two_acceptances_at_once_that_clash_only_one_stands(tries):
    club, waiting = Club(weeks=1), list(tries)
    ensure_lineups(club.match())
    club.out("Ann")
    club.out("Cat")

    def accept():
        try:
            return club.accept(*waiting.pop())
        except Refused:
            return None

    assert len(list(filter(None, at_once(2, accept)))) == 1
    [absence] = Absence.objects.exclude(substitute=None)
    seated = Game.objects.filter(is_substitute=True).values_list("player", "replaces")
    assert list(seated) == [(absence.substitute_id, absence.player_id)] * 3


def test_who_cannot_take_a_place(club):
    move(club, "Tom", 2)
    club.out("Ann")
    club.out("Cat", covered_by="Sue")
    assert club.mail().count(("Tom", CALL)) == 1, "A reserve is called for Cat, and not for Ann"
    for name, reason in {
        "Tom": "against their own team",
        "Ben": "already bowling",
        "Sue": "already bowling",
        "Cat": "is out",
    }.items():
        with pytest.raises(Refused, match=reason):
            club.act(absences.name_substitute, substitute=club.id(name), shown=None)
    with pytest.raises(Refused, match="not on the list"):
        club.accept("Dev")


def test_naming_a_substitute_from_an_old_page_replaces_nobody(covered):
    tom = covered.id("Tom")
    with pytest.raises(Refused, match="Sue has it now"):
        covered.act(absences.name_substitute, substitute=tom, shown=None)
    covered.act(absences.name_substitute, substitute=tom, shown=covered.id("Sue"))
    assert covered.lineup() == ["Tom for Ann", "Ben"]
    assert covered.mail()[2:] == [("Sue", OFF), ("Tom", "You are bowling")]


def test_marking_and_unmarking_floods_nobody_and_is_limited(club, monkeypatch):
    monkeypatch.setattr(absence_letters, "MOST_A_DAY", 2)
    monkeypatch.setattr(absences, "COST", 4000)
    visitor = replace(ACTOR, network="somewhere")
    for service in [absences.mark_out, absences.come_back] * 2 + [absences.mark_out]:
        club.act(service, actor=visitor)
    assert [name for name, _ in club.mail()] == ["Ben", "Ben", "Sue", "Tom"]
    with pytest.raises(Refused, match="as one day allows"):
        club.act(absences.come_back, actor=visitor)
    club.act(absences.mark_out, "Cat", actor=visitor)


def test_nothing_changes_once_the_team_has_a_ball(covered):
    Roll.objects.create(game=Game.objects.get(player__name="Sue", number=1), frame=1, ball=1, pins=7)
    with pytest.raises(Refused, match="has begun"):
        covered.act(absences.come_back)
    set_date(match_id=covered.match().pk, date=None, postponed=True, actor=ACTOR)
    assert covered.lineup() == ["Sue for Ann", "Ben"]


def test_absences_leave_a_coming_match_unbegun_and_free_to_be_rescheduled(club):
    ensure_lineups(club.match())
    for name in ("Ann", "Ben", "Cat", "Dev"):
        club.out(name)
    result = season_result(club.season)
    assert (result.last_week, result.weeks[1].begun, result.weeks[1].matches[0].has_entries) == (
        0,
        False,
        False,
    )
    assert not used_matches(club.season).exists()
    club.accept("Sue")
    club.mail()
    generate_schedule(season=club.season, plan=SchedulePlan(first_date=club.dates[1], weeks=3), actor=ACTOR)
    assert ["Sue for Ann", "Ben absent"] in (club.lineup(), club.lineup(side=2))
    assert club.mail() == []


@pytest.mark.parametrize(("substitutes_pay", "payer"), [(False, "Ann"), (True, "Sue")])
def test_the_fee_follows_before_any_lineup_is_made(club, substitutes_pay, payer):
    start_books(club.season, RATE._replace(substitutes_pay=substitutes_pay))
    club.out(covered_by="Sue")
    club.out("Ben")
    for _ in ("expected", "stored"):
        books = books_now(club.season)
        dues = Night(books, 1).envelopes[0].dues
        assert {due.bowler.name: due.owes for due in dues if due.owes} == {payer: 2000, "Ben": 500}
        assert not any(account.fees for account in books.accounts.values())
        ensure_lineups(club.match())


def test_an_absence_stays_with_its_date_when_the_season_moves_and_when_that_is_reverted(covered):
    covered.out("Ben", week=2, covered_by="Sue")
    ensure_lineups(covered.match(2))
    covered.mail()
    change = call_off_night(week=covered.match().week, actor=ACTOR)
    assert (covered.lineup(1), covered.lineup(2)) == (["Ann", "Sue for Ben"], ["Ann", "Ben"])
    assert covered.mail() == [("Sue", OFF)]
    revert(change=change, actor=ACTOR.because("It thawed"))
    assert (covered.lineup(1), covered.lineup(2)) == (["Ann absent", "Ben"], ["Ann", "Sue for Ben"])


@pytest.mark.parametrize("how", ["postponed", "moved", "forfeited"])
def test_a_substitute_is_told_when_the_match_is_off(covered, how):
    match, later = covered.match(), covered.dates[1] + timedelta(2)
    if how == "forfeited":
        set_forfeit(side_id=match.sides.first().pk, forfeit=True, actor=ACTOR)
    else:
        set_date(match_id=match.pk, date=later if how == "moved" else None, postponed=True, actor=ACTOR)
    assert (covered.lineup(), covered.mail()) == (["Ann", "Ben"], [("Sue", OFF)])


def test_a_place_in_a_position_round_is_lost_only_if_the_draw_is_against_ones_own_team(club):
    week, (pals, cats) = club.match().week, club.season.teams.values_list("pk", flat=True)
    delete_matches(week.matches.all())
    move(club, "Tom", 2)
    club.out("Ann", covered_by="Sue")
    club.out("Ben", covered_by="Tom")
    set_pairings(week=week, fixtures=[Fixture(1, (pals,)), Fixture(3, (cats,))], actor=ACTOR)
    assert club.lineup() == ["Sue for Ann", "Tom for Ben"]
    club.mail()
    set_pairings(week=week, fixtures=[Fixture(1, (pals, cats))], actor=ACTOR)
    assert club.lineup() == ["Sue for Ann", "Ben absent"]
    assert ("Tom", OFF) in club.mail()


def test_stored_lineups_follow_the_rosters_with_their_substitutes(covered):
    rosters.move_up(registration=covered.registration("Ben"), actor=ACTOR)
    assert (covered.lineup(), covered.mail()) == (["Ben", "Sue for Ann"], [])
    move(covered, "Dev", None)
    move(covered, "Sue", 2)
    assert (covered.lineup(), covered.lineup(side=2)) == (["Ben", "Ann absent"], ["Cat", "Sue"])
    assert {("Sue", OFF), ("Tom", CALL)} <= set(covered.mail())
    covered.accept("Tom")
    covered.mail()
    rosters.remove_bowler(registration=covered.registration("Ann"), actor=ACTOR)
    assert (covered.lineup(), covered.mail()) == (["Ben", "Vacant"], [("Tom", OFF)])


def test_a_lineup_that_is_changed_by_hand_stands(covered):
    match, places = covered.match(), [Place(covered.id("Tom")), Place(covered.id("Ben"))]
    options = {"side": match.sides.first(), "places": places, "later_too": False, "actor": ACTOR}
    set_lineup(find_sheet(match.sheet.key), number=1, **options)
    assert (covered.lineup(game=2), covered.mail()) == (["Sue for Ann", "Ben"], [])
    set_lineup(find_sheet(match.sheet.key), number=2, **options | {"later_too": True})
    assert (covered.lineup(game=3), covered.covers()) == (["Tom for Ann", "Ben"], {"Ann": "Tom"})
    assert ("Sue", OFF) in covered.mail()


def test_a_place_outlasts_merges_and_a_season_file(covered):
    administrator = acting(UserFactory(administrator=True))
    for old, new in (("Ann", "Anne"), ("Sue", "Susan")):
        keep = RegistrationFactory(season=covered.season, player__name=new).player
        merge_players(keep=keep, duplicates=[Player.objects.get(name=old)], actor=administrator)
    store(document_of(covered.season))
    assert (covered.covers(), covered.mail()) == ({"Anne": "Susan"}, [])
    covered.act(absences.come_back, "Anne")
    assert covered.lineup() == ["Anne", "Ben"]


def test_a_bowler_and_a_substitute_need_only_their_links(club):
    player, phone = Player.objects.get(name="Ann"), Client()
    page, date = reverse("who_is_out", args=[club.season.slug]), club.dates[1]
    phone.cookies["me"] = str(player.pk)
    assert (phone.get(page).status_code, page in phone.get("/").text) == (403, False)
    phone.get(reverse("open_link", args=[bowler_links(club.season.league, [player])[player].secret]))
    assert page in phone.get("/").text
    assert phone.post(page, {"action": "out", "bowler": club.id("Ben"), "date": date}).status_code == 403
    assert "Mail is going to 2 substitutes" in Tab(phone, page).submit("out").text
    for action in ("name", "accept"):
        forged = {"action": action, "bowler": player.pk, "date": date, "substitute": club.id("Sue")}
        assert phone.post(page, forged).status_code == 403

    sues, toms = (
        re.search(r"/link/\S+", Letter.objects.get(player__name=name).text)[0] for name in ("Sue", "Tom")
    )
    sue, tom = Tab(Client(), sues), Tab(Client(), toms)
    assert club.covers() == {"Ann": None}
    assert "The place is yours" in sue.submit("accept").text
    assert "Someone else has taken this place" in tom.submit("accept").text
    tom.client.post(toms, {"action": "give up", "substitute": club.id("Sue")})
    assert "Sue bowls instead" in Tab(phone, "/").text
    assert sue.client.get(page).status_code == 403
    assert sue.client.get(sues[:-33] + toms[-33:]).status_code == 404
    Contact.objects.filter(player__name="Sue").update(email="new@example.org")
    assert sue.client.get(sues).status_code == 404


def test_a_substitute_accepts_on_their_home_card(club, client):
    account = UserFactory()
    Player.objects.filter(name="Sue").update(account=account)
    club.out()
    client.force_login(account)
    Tab(client, "/").submit("accept")
    assert "you bowl for Ann" in Tab(client, "/").text


def test_a_captain_names_someone_new_for_their_own_team_only(club, client):
    page = reverse("who_is_out", args=[club.season.slug])
    client.get(link_of(club.season.teams.first()))
    assert (
        client.post(page, {"action": "out", "bowler": club.id("Cat"), "date": club.dates[1]}).status_code
        == 403
    )
    tab = Tab(client, page).submit("out", bowler=club.id("Ann"))
    assert "Sue (avg 140)" in tab.response.text
    tab.submit("name", new_name="Zed", new_average="155")
    assert (club.lineup(), club.registration("Zed").needs_confirming) == (["Zed for Ann", "Ben"], True)


def test_the_secretarys_pages_start_with_the_substitute(club, client, secretary):
    club.out(covered_by="Sue")
    club.out("Cat")
    client.force_login(secretary)
    week, recaps = (
        Tab(client, reverse(name, args=[club.season.slug, 1])).text for name in ("week", "blank_recaps")
    )
    assert "Ann of Pin Pals is out. Sue bowls instead" in week
    assert ("Sue 140" in recaps, "Cat (absent)" in recaps, "Reserves" in recaps) == (True, True, False)
    grid = client.get(reverse("recap_grid", args=[club.match().pk])).text
    assert ("1. Sue" in grid, "Tom (no avg)" in grid, Game.objects.exists()) == (True, True, False)


def test_the_pickers_at_the_lanes_show_the_average_for_that_night(db):
    club = Club()
    bowl_tonight(club.season, week=2)
    club.season.registrations.update(entering_average=None)
    ensure_lineups(club.match())
    Game.objects.filter(player__name="Ben").update(total=201)
    touch_season(club.season.pk)
    captain = CaptainClient(club.match(2))
    assert "Ben avg 201" in captain.text
    captain.client.get(captain.url("totals_to_sheet"))
    lineup = captain.client.get(reverse("sheet_lineup", args=[captain.match.sheet.key, 1])).text
    assert ("Ben (avg 201)" in lineup, "Sue (no avg)" in lineup) == (True, True)


def test_marking_a_substitute_absent_asks_whether_it_is_the_regular_who_is(club):
    club.out(covered_by="Sue")
    ensure_lineups(club.match())
    asked = preview_of(lambda actor: enter(club.match(), {0: "a", 1: "a", 2: "a"}, actor=actor))
    assert [doubt[:23] for doubt in asked.doubts] == ["Sue stands in for Ann, "]
