import pytest
from django.urls import reverse

from leagues.core.queries.contacts import captains_of
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Change, Contact, Player, Receipt, SignUp
from leagues.nights.services.reverting import revert
from leagues.people.queries.sign_ups import mark_of
from leagues.people.rules.sign_ups import Applicant, Details
from leagues.people.services.approving import Decision, Who, approve
from leagues.reports.services.outbox import send_due
from leagues.setup.services.seasons import set_archived, start_next_season
from tests.factories import FIRST_NIGHT, RegistrationFactory, SeasonFactory, doubles_season
from tests.seasons import generated_season
from tests.sign_ups import SignUpFactory
from tests.site.tabs import Tab
from tests.threads import at_once
from tests.writes import preview_of

pytestmark = pytest.mark.django_db
ZORA = Applicant("Zora Quill", 140, "zora@example.org", "555 0100", is_shared=True)
KIT = Applicant("Kit Quill", is_junior=True)


@pytest.fixture
def season(secretary, client):
    """Carried over: Ann and Ben are the Pin Pals, and Cat and Dev the Alley Cats."""
    client.force_login(secretary)
    last = doubles_season(league__secretary=secretary)
    return start_next_season(season=last, name="2027", with_substitutes=True, actor=COMMAND_LINE)


def player(name):
    return Player.objects.get(name=name)


def rosters(season):
    found = {}
    for team, name in season.registrations.values_list("team__name", "player__name"):
        found.setdefault(team, []).append(name)
    return found


def review(client, sign_up):
    return Tab(client, reverse("decide_sign_up", args=[sign_up.season.slug, sign_up.pk]))


def all_that_is_kept():
    return repr([list(model.objects.values()) for model in (SignUp, Change, Receipt)])


def test_approving_a_new_team_makes_all_of_it_in_one_line_of_the_log(client, season, smtp):
    sign_up = SignUpFactory(season=season, team_name="Owls", applicants=[ZORA, KIT], note="Kit is shy")
    assert "1 sign-up To approve" in Tab(client, reverse("season_manage", args=[season.slug])).text
    lines = Change.objects.count()
    assert "Mail is on its way to 1 bowler" in review(client, sign_up).submit("approve").text

    zora, owls = player("Zora Quill"), season.teams.get(name="Owls")
    assert rosters(season)["Owls"] == ["Zora Quill", "Kit Quill"]
    assert list(owls.roster.values_list("entering_average", flat=True)) == [140, None]
    assert (captains_of(season)[owls.pk], player("Kit Quill").is_junior) == (zora.pk, True)
    contacts = Contact.objects.values_list("player", "email", "phone", "is_shared", "will_substitute")
    assert list(contacts) == [(zora.pk, "zora@example.org", "555 0100", True, False)]
    assert Change.objects.count() == lines + 1
    assert [text for text in (ZORA.email, ZORA.phone, "is shy") if text in all_that_is_kept()] == []
    assert "Quill" not in repr(list(SignUp.objects.values()))
    send_due(by=None)
    assert smtp.log == [("zora@example.org", "You are signed up for 2027")]
    assert "You bowl for Owls" in smtp.messages[0].get_content()


def test_a_carried_team_is_updated_after_asking_about_those_who_move(client, season):
    bowlers = [Applicant("Ben", 99, "ben@example.org"), Applicant("Cat")]
    tab = review(client, SignUpFactory(season=season, team_name="pin pals", applicants=bowlers))
    assert (tab.value("who0"), tab.value("who1")) == (str(player("Ben").pk), "")
    assert "Choose who this is" in tab.submit("approve").text
    assert "in two places" in tab.submit("approve", who1=player("Ben").pk).text

    tab = tab.submit("approve", who1=player("Cat").pk)
    assert "Cat will leave Alley Cats, and join Pin Pals" in tab.text
    assert "leaving Pin Pals for the substitutes: Ann" in tab.text
    tab.apply()
    assert rosters(season) == {"Pin Pals": ["Ben", "Cat"], "Alley Cats": ["Dev"], None: ["Ann"]}
    assert season.registrations.get(player__name="Ben").entering_average == 170
    assert (season.teams.count(), Player.objects.count()) == (2, 4)


def test_a_carried_team_can_take_a_new_name_and_keep_its_others(client, season):
    sign_up = SignUpFactory(season=season, team_name="Owls", applicants=[ZORA, KIT, Applicant("Ben")])
    tab, team = review(client, sign_up), season.teams.get(name="Pin Pals")
    assert tab.value("team") == ""
    answers = {"who1": "out", "who2": player("Ben").pk, "team": team.pk, "keeps_others": "on"}
    assert tab.submit("approve", **answers, team_name="alley cats").refusal == "taken"
    tab.submit("approve", **answers).apply()
    assert rosters(season) == {"Owls": ["Zora Quill", "Ben", "Ann"], "Alley Cats": ["Cat", "Dev"]}
    assert season.teams.get(name="Owls") == team


def test_a_returning_bowler_carries_what_starting_the_next_season_would():
    last = generated_season(teams=2, size=2, weeks=1)
    was = last.registrations.exclude(team=None).first()
    last.registrations.filter(pk=was.pk).update(association_number="12-345")
    season = SeasonFactory(league=last.league, name="Empty")
    sign_up = SignUpFactory(season=season, kind="substitute", applicants=[Applicant("Whoever", 1)])
    approve(sign_up=sign_up, decision=Decision({0: Who(was.player_id)}), actor=COMMAND_LINE)

    carried = start_next_season(season=last, name="Carried", with_substitutes=True, actor=COMMAND_LINE)
    columns = ("player", "entering_average", "division", "association_number")
    assert season.registrations.values(*columns).get() in carried.registrations.values(*columns)
    assert season.registrations.get().entering_average not in (1, was.entering_average)
    assert (season.registrations.get().team, Contact.objects.get().will_substitute) == (None, True)


def test_another_leagues_bowler_is_never_offered_or_taken(client, season):
    stranger = RegistrationFactory(player__name="Zora Quill").player
    sign_up = SignUpFactory(season=season, applicants=[ZORA])
    assert review(client, sign_up).value("who0") == "new"
    with pytest.raises(Refused, match="no longer in the league"):
        approve(sign_up=sign_up, decision=Decision({0: Who(stranger.pk)}, team_name="A"), actor=COMMAND_LINE)


@pytest.mark.parametrize("replaces", [False, True])
def test_a_stored_address_is_replaced_only_by_choice_and_privacy_stays(client, season, replaces):
    ann, theirs = player("Ann"), {"league": season.league, "unsubscribed_at": f"{FIRST_NIGHT}T00:00Z"}
    Player.objects.filter(pk=ann.pk).update(is_junior=True, asks_privacy=True)
    old = Contact.objects.create(player=ann, email="ann@example.org", **theirs)
    sign_up = SignUpFactory(
        season=season, kind="bowler", applicants=[Applicant("Ann", email="new@example.org")]
    )
    tab = review(client, sign_up).submit("approve", who0=ann.pk, team=season.teams.first().pk)
    assert "Choose which details to use" in tab.text

    answer = mark_of(Details(old.email)) if replaces else "keep"
    assert "Approved" in tab.submit("approve", **{f"details0-{ann.pk}": answer}).text
    now = Contact.objects.get()
    assert now.email == ("new@example.org" if replaces else "ann@example.org")
    assert (now.unsubscribed_at is None, now.secret != old.secret) == (replaces, replaces)
    assert (player("Ann").is_junior, player("Ann").asks_privacy) == (True, True)
    assert "@" not in all_that_is_kept()


def test_details_that_changed_after_the_choice_are_not_replaced(season):
    Contact.objects.create(league=season.league, player=player("Ann"), email="newest@example.org")
    sign_up = SignUpFactory(season=season, kind="substitute", applicants=[ZORA])
    who = Who(player("Ann").pk, replaces=mark_of(Details("ann@example.org")))
    with pytest.raises(Refused, match="have just been changed"):
        approve(sign_up=sign_up, decision=Decision({0: who}), actor=COMMAND_LINE)


def test_a_new_mark_of_privacy_outdates_the_bowlers_earlier_seasons(season):
    last = season.league.seasons.exclude(pk=season.pk).get()
    sign_up = SignUpFactory(
        season=season, kind="substitute", applicants=[Applicant("Ann", asks_privacy=True)]
    )
    approve(sign_up=sign_up, decision=Decision({0: Who(player("Ann").pk)}), actor=COMMAND_LINE)
    assert player("Ann").asks_privacy
    assert season.league.seasons.get(pk=last.pk).revision != last.revision


def test_two_lone_bowlers_do_not_both_get_the_last_place(client, season):
    season.registrations.filter(player__name="Dev").delete()
    tabs = [
        review(client, SignUpFactory(season=season, kind="bowler", applicants=[it])) for it in (ZORA, KIT)
    ]
    assert "Alley Cats (1 place open)" in tabs[0].text
    assert "Pin Pals (" not in tabs[0].text
    team = season.teams.get(name="Alley Cats")
    tabs[0].submit("approve", team=team.pk)
    assert "Choose again" in tabs[1].submit("approve", team=team.pk).text
    with pytest.raises(Refused, match="no room"):
        approve(sign_up=SignUp.objects.last(), decision=Decision({0: Who()}, team), actor=COMMAND_LINE)
    assert rosters(season)["Alley Cats"] == ["Cat", "Zora Quill"]


def test_someone_new_with_a_known_name_is_asked_about(season):
    sign_up = SignUpFactory(season=season, kind="substitute", applicants=[Applicant("Ann")])
    preview = preview_of(lambda actor: approve(sign_up=sign_up, decision=Decision({0: Who()}), actor=actor))
    assert "two bowlers called Ann" in preview.doubts[0]


@pytest.mark.django_db(transaction=True)
def test_secretaries_at_once_approve_once():
    sign_up = SignUpFactory(kind="substitute")

    def attempt():
        try:
            approve(sign_up=sign_up, decision=Decision({0: Who()}), actor=COMMAND_LINE)
        except Refused as refusal:
            return str(refusal)
        return "Approved"

    assert sorted(at_once(2, attempt)) == ["Approved", "Command line has already approved that sign-up."]
    assert Player.objects.count() == 1


def test_declining_keeps_nothing_and_spares_those_not_shown(client, season, smtp):
    first, _ = SignUpFactory.create_batch(2, season=season, note="Call me")
    set_archived(season=season, archived=True, actor=COMMAND_LINE)
    stale, tab = review(client, first), Tab(client, reverse("sign_ups", args=[season.slug]))
    unseen = SignUpFactory(season=season, kind="bowler", applicants=[KIT])
    assert tab.text.count("Sent more than once") == 2
    assert "Declined 2 sign-ups" in tab.submit("decline").apply().text
    assert "has already declined" in stale.submit("decline").text
    assert SignUp.objects.get(status="waiting") == unseen
    assert [text for text in ("Zora", "zora", "Newcomers", "Call me") if text in all_that_is_kept()] == []
    send_due(by=None)
    assert smtp.log == []


def test_a_revert_takes_back_the_rosters_and_the_details_but_not_the_decision(season, smtp):
    before, cat, dev = rosters(season), player("Cat"), player("Dev")
    bowlers = [ZORA, Applicant("Cat", email="wrong@example.org"), Applicant("Dev", email="dev@example.org")]
    sign_up = SignUpFactory(season=season, applicants=bowlers)
    decision = Decision({0: Who(), 1: Who(cat.pk), 2: Who(dev.pk)}, team_name="Owls")
    approve(sign_up=sign_up, decision=decision, actor=COMMAND_LINE)
    Contact.objects.filter(player=dev).update(email="own@example.org")

    undoing = revert(change=Change.objects.first(), actor=COMMAND_LINE)
    assert (rosters(season), season.teams.count(), Player.objects.count()) == (before, 2, 4)
    assert dict(Contact.objects.values_list("player", "email")) == {cat.pk: "", dev.pk: "own@example.org"}
    assert SignUp.objects.get().status == "approved"
    send_due(by=None)
    assert smtp.log == []

    revert(change=undoing, actor=COMMAND_LINE)
    assert rosters(season)["Owls"] == ["Zora Quill", "Cat", "Dev"]
    assert list(captains_of(season).values()) == [player("Zora Quill").pk]
