"""Every page and file is swept in tests/site. These are the cases that need a history."""

import json
from dataclasses import replace

import pytest
from axes.models import AccessLog
from django.apps import apps
from django.contrib.auth.models import User
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.letters import queue_letter
from leagues.core.services.outdating import touch_sheet
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.lanes.services.casual import start_sheet
from leagues.models import Change, Contact, Game, Player, Recipient, Season, Sheet, Side, Team
from leagues.nights.services.reverting import revert
from leagues.people.rules.sign_ups import Applicant
from leagues.people.services.erasing import erase_player
from leagues.people.services.privacy import mark_private
from leagues.reports.formats.files import printout_of
from leagues.reports.services.publishing import publish_report
from leagues.rules.money.facts import CHARGE
from leagues.setup.services.players import merge_players, rename_player
from leagues.setup.services.rosters import remove_bowler, update_bowler
from tests.books import enter_line, start_books
from tests.factories import FIRST_NIGHT, PlayerFactory, RegistrationFactory, UserFactory
from tests.seasons import generated_season
from tests.sign_ups import SignUpFactory
from tests.site.tabs import Tab
from tests.writes import acting, preview_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner():
    return acting(UserFactory(secretary=True))


@pytest.fixture
def ann(owner):
    season = generated_season(teams=2, size=2, weeks=3, bowled=2)
    season.league.secretaries.add(owner.account)
    bowler = season.teams.first().roster.first()
    rename_player(player=bowler.player, name="Ann Quill", actor=COMMAND_LINE)
    return season.registrations.get(pk=bowler.pk)


def make_junior(player, actor):
    mark_private(marks={player.pk: {"is_junior": True}}, actor=actor)


def test_a_page_that_was_cached_is_masked_at_once_and_only_for_outsiders(ann, owner, client):
    address = reverse("team", args=[ann.season.slug, ann.team.number])
    link = f'href="{reverse("player", args=[ann.player_id])}'
    assert "Ann Quill" in client.get(address).text
    make_junior(ann.player, owner)
    page = client.get(address).text
    assert ("Ann Q." in page, "Quill" in page, link in page) == (True, False, False)
    client.force_login(owner.account)
    page = client.get(address).text
    assert "Ann Quill" in page
    assert link in page


def test_an_outsiders_search_tells_nothing_of_a_surname(ann, owner, client):
    make_junior(ann.player, owner)
    Team.objects.filter(pk=ann.team_id).update(name="Ann Quill")
    right, wrong, short = (
        client.get(reverse("season_bowlers", args=[ann.season.slug]), {"q": name}).text
        for name in ("Ann Quill", "Ann Quell", "ann q")
    )
    assert right == wrong.replace("Quell", "Quill")
    assert "Ann Q." in short


def test_a_casual_game_on_the_board_has_the_short_name(ann, owner, client):
    sheet = start_sheet(names=["Me", "Bo Guest"], scoring="standard", actor=COMMAND_LINE).sheet
    Game.objects.filter(player__name="Me").update(player=ann.player)
    Sheet.objects.filter(pk=sheet.pk).update(is_on_board=True)
    touch_sheet(sheet.pk)
    addresses = [reverse("board"), *(reverse(name, args=[sheet.key]) for name in ("sheet", "sheet_live"))]
    assert all("Ann Quill" in client.get(address).text for address in addresses)
    make_junior(ann.player, owner)
    for page in (client.get(address).text for address in addresses):
        assert ("Ann Q." in page, "Quill" in page, "Bo Guest" in page) == (True, False, True)


def test_an_earlier_report_hides_a_former_name_and_a_bowler_who_has_left(ann, owner):
    left = RegistrationFactory(season=ann.season, team=ann.team, position=9, player__name="Bo Gone")
    rename_player(player=ann.player, name="Ann Quil", actor=COMMAND_LINE)
    report = publish_report(ann.season)
    rename_player(player=ann.player, name="Ann Ray", actor=COMMAND_LINE)
    for player in (ann.player, left.player):
        make_junior(player, owner)
    remove_bowler(registration=left, actor=COMMAND_LINE)
    whole, masked = (str(printout_of(report, is_for_league=each)) for each in (True, False))
    assert [name in whole for name in ("Ann Quil", "Bo Gone")] == [True, True]
    assert [name in masked for name in ("Quil", "Gone", "Ann Q.", "Bo G.")] == [False, False, True, True]


def test_a_team_that_has_a_former_name_of_theirs_is_masked_too(ann, owner, client):
    Team.objects.filter(pk=ann.team_id).update(name="Ann Quill and Annie Quillon")
    make_junior(ann.player, owner)
    rename_player(player=ann.player, name="Ann Quill-Ray", actor=owner)
    address = reverse("standings", args=[ann.season.slug])
    assert "Ann Q. and Annie Quillon" in client.get(address).text
    twin = RegistrationFactory(season=ann.season, player__name="Annie Quillon").player
    merge_players(keep=ann.player, duplicates=[twin], actor=owner)
    assert "Quill" not in client.get(address).text


def test_a_merge_keeps_the_mark(ann, owner):
    twin = RegistrationFactory(season=ann.season, player__name="Anne Quill", player__is_junior=True).player
    merge_players(keep=ann.player, duplicates=[twin], actor=owner)
    assert Player.objects.get(pk=ann.player_id).is_junior


def test_any_of_their_secretaries_can_tick_but_not_untick_or_erase(ann, owner):
    RegistrationFactory(player=ann.player)
    make_junior(ann.player, owner)
    with pytest.raises(Refused, match="another league"):
        mark_private(marks={ann.player_id: {"is_junior": False}}, actor=owner)
    with pytest.raises(Refused, match="do not run"):
        revert(change=Change.objects.filter(competition=ann.season).first(), actor=owner.because("Untick"))
    with pytest.raises(Refused, match="another league"):
        erase_player(player=ann.player, actor=owner)


def test_an_old_page_does_not_untick_what_was_ticked_since(ann, owner, client):
    client.force_login(owner.account)
    tab = Tab(client, reverse("season_privacy", args=[ann.season.slug]))
    make_junior(ann.player, owner)
    tab.submit("save", asks_privacy=ann.player_id)
    assert Player.objects.filter(pk=ann.player_id, is_junior=True, asks_privacy=True).exists()


def test_a_search_narrows_the_lists_and_saving_spares_those_it_hides(ann, owner, client):
    other = ann.season.registrations.exclude(pk=ann.pk).first().player
    make_junior(other, owner)
    client.force_login(owner.account)
    contacts = Tab(client, reverse("season_people", args=[ann.season.slug], query={"q": "QUÍLL"})).text
    assert (ann.player.name in contacts, other.name in contacts) == (True, False)
    tab = Tab(client, reverse("season_privacy", args=[ann.season.slug], query={"q": "quill"}))
    assert tab.value("was_is_junior") == ""
    tab.submit("save", is_junior=ann.player_id)
    assert set(Player.objects.filter(is_junior=True)) == {ann.player, other}


def test_private_facts_are_in_the_secretarys_season_file_alone(ann, owner):
    season = ann.season
    make_junior(ann.player, owner)
    details = {"email": "ann@example.org", "phone": "555 0101", "is_shared": True, "will_substitute": True}
    Contact.objects.create(league=season.league, player=ann.player, **details)
    Team.objects.filter(pk=ann.team_id).update(captain=ann.player)
    season.notices.create(text="Well done, Ann Quill", until=FIRST_NIGHT)
    waiting = SignUpFactory(
        season=season, bowlers=[Applicant("Zed Quill", email="zed@example.org")._asdict()]
    )
    night, sub = season.weeks.last().date, season.registrations.filter(team=None).first().player
    season.absences.create(date=night, player=ann.player, substitute=sub)
    whole, public = export_season(season), export_season(season, is_public=True)
    assert [
        text for text in ("Quill", "example.org", "0101", "junior", "will_", "absences") if text in public
    ] == []

    import_season(file=read_season_file(public.encode()), actor=COMMAND_LINE, replace=True)
    assert Player.objects.filter(pk=ann.player_id, name="Ann Quill", is_junior=True).exists()
    assert Contact.objects.filter(player=ann.player, **details).exists()

    document = json.loads(whole) | {"league": "Elsewhere", "slug": "copy", "league_settings": {}}
    for bowler in document["bowlers"]:
        del bowler["uid"]
    copy = import_season(file=read_season_file(json.dumps(document).encode()), actor=COMMAND_LINE)
    captain = copy.teams.get(number=ann.team.number).captain
    assert (captain.name, captain.is_junior) == ("Ann Quill", True)
    assert Contact.objects.filter(league=copy.league, player=captain, **details).exists()
    assert (copy.notices.get().text, copy.sign_ups.get().bowlers) == ("Well done, Ann Quill", waiting.bowlers)
    out, side = copy.absences.get(), Side.objects.get(team__captain=captain, match__week__date=night)
    assert (out.date, out.player, out.substitute.name, out.sides) == (night, captain, sub.name, [side.pk])
    assert (season.notices.count(), season.sign_ups.count()) == (1, 1)


def everything_stored():
    return "\n".join(
        f"{model.__name__} {row}" for model in apps.get_models() for row in model.objects.values()
    )


def test_erasing_leaves_no_trace_and_every_figure(ann, owner):
    season, player = ann.season, ann.player
    values = {"team": ann.team, "association_number": "8675-309"}
    Team.objects.filter(pk=ann.team_id).update(name="Annie Quillon’s Aces")
    publish_report(season, week=1)
    update_bowler(registration=ann, name="Annie Quillon", values=values, actor=owner)
    renaming = Change.objects.first()
    twin = RegistrationFactory(season=season, code="quill2", player__name="A. Quill").player
    merge_players(keep=player, duplicates=[twin], actor=owner)
    Player.objects.filter(pk=player.pk).update(account=UserFactory(username="annquill"))
    AccessLog.objects.create(username="annquill")
    SignUpFactory(
        season=season, bowlers=[Applicant("Zed Ray")._asdict()], note="I am a friend of Annie Quillon"
    )
    Contact.objects.create(league=season.league, player=player, email="quill@example.org", phone="555 0101")
    Recipient.objects.create(league=season.league, email="Quill@example.org")
    queue_letter(season, "captain@example.org", topic="out", subject="Annie Quillon is out", text="")
    Side.objects.filter(team=ann.team).update(points_override=1, points_reason="annie quillon was late")
    season.notices.create(text="Get well soon, Annie Quillon", until=FIRST_NIGHT)
    Season.objects.filter(pk=season.pk).update(president="Annie Quillon")
    start_books(season)
    enter_line(season, CHARGE, 500, player.pk, note="Shoes for Annie Quillon")
    make_junior(player, owner)
    publish_report(season)
    figures = [(each.pins, each.games) for each in season_result(season).bowlers()]

    asked = preview_of(lambda actor: erase_player(player=player, actor=replace(actor, account=owner.account)))
    assert "annquill is deleted" in " ".join(asked.doubts)
    assert "Annie Quillon" in everything_stored()
    earlier_file = read_season_file(export_season(season).encode())
    name = erase_player(player=player, actor=owner)

    traces = ("quill", "8675-309", "555 0101")
    assert [
        line for line in everything_stored().splitlines() if any(each in line.lower() for each in traces)
    ] == []
    assert [(each.pins, each.games) for each in season_result(season).bowlers()] == figures
    assert season_result(season).registrations[player.pk].name == name
    assert all(name in str(report.content) for report in season.reports.all())
    assert not User.objects.filter(username="annquill").exists()
    revert(change=Change.objects.get(pk=renaming.pk), actor=owner.because("Try"))
    assert "quill" not in everything_stored().lower()
    import_season(file=earlier_file, actor=owner.because("Go back"), replace=True)
    assert [each for each in traces if each in everything_stored().lower()] == []


def test_a_page_from_before_erasing_does_not_bring_the_name_back(ann, owner, client):
    client.force_login(owner.account)
    editing = Tab(client, reverse("edit_bowler", args=[ann.season.slug, ann.pk]))
    erase_player(player=ann.player, actor=owner)
    assert editing.submit(name="Ann Quill").refusal == "stale"


def test_erasing_spares_a_word_that_once_stood_in_for_their_name(ann, owner):
    for name in ("Sub", "Ann Quill"):
        rename_player(player=ann.player, name=name, actor=owner)
    ann.season.notices.create(text="Sub wanted", until=FIRST_NIGHT)
    erase_player(player=ann.player, actor=owner)
    assert ann.season.notices.get().text == "Sub wanted"


def test_erasing_spares_a_namesake(ann, owner):
    namesake = RegistrationFactory(season=ann.season, player=PlayerFactory(name="Ann Quil")).player
    rename_player(player=namesake, name="Ann Quill", actor=owner)
    renaming = Change.objects.first()
    erase_player(player=ann.player, actor=owner)
    assert Player.objects.get(pk=namesake.pk).name == "Ann Quill"
    revert(change=Change.objects.get(pk=renaming.pk), actor=owner.because("Wrong one"))
    assert Player.objects.get(pk=namesake.pk).name == "Ann Quil"
