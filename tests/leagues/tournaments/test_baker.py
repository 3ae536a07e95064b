import pytest
from django.template import Context, Template
from django.test import Client
from django.utils.html import strip_tags

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import scoring_link
from leagues.models import Event, EventEntry, Game, Player, Tournament
from leagues.standings.queries.baker import baker_career
from leagues.tournaments.rules.entering import NewBowler
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.services.entry_edits import swap_bowler
from tests.baker import frames_of, id_of, team_page
from tests.factories import PlayerFactory, UserFactory
from tests.sheets import SheetClient
from tests.tournaments import change, facts, singles, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def tournament():
    """Bowler 5 is only in the singles."""
    teams = [
        EntryFacts("t1", [1, 2], name="Owls", squad="a", lane=1),
        EntryFacts("t2", [3, 4], name="Larks", squad="a", lane=2),
    ]
    baker = EventFacts("baker", "Baker", 2, 2, is_baker=True, entries=teams, squads=[SquadFacts("a", "A")])
    return stored(facts(baker, singles(*[None] * 5)))


@pytest.fixture
def sheet(tournament):
    return SheetClient.by_link(scoring_link(Game.objects.filter(entry__code="t1").first().side))


def starts():
    return [frames_of(game)[:2] for game in Game.objects.filter(entry__code="t1").order_by("number")]


def test_a_captain_can_bring_in_only_a_free_entrant_and_sees_no_juniors_surname(sheet):
    outsider = PlayerFactory(name="Otto Outside")
    Player.objects.filter(name="Bowler 5").update(name="Jo Quill", is_junior=True)
    page = team_page(sheet.bowl("x7"))
    assert "Bowler 1 Bowler 2 Jo Q. Or a new name" in page.text
    for player in (outsider.pk, id_of("Bowler 3")):
        assert "cannot bowl for this team" in page.submit("substitute", bowler=player).text

    assert "Jo Quill (Owls), frame 2, ball 2" in page.submit("substitute", bowler=id_of("Jo Quill")).text
    assert starts() == [["Bowler 1", "Bowler 2"], ["Bowler 1", "Jo Quill"]]
    assert "Quill" not in Client().get(sheet.url()).text
    rivals = SheetClient.by_link(scoring_link(Game.objects.filter(entry__code="t2").first().side))
    assert "Jo Q" not in team_page(rivals).text
    sheet.bowl(["undo"])
    assert starts() == [["Bowler 1", "Bowler 2"]] * 2


def test_a_new_name_is_an_entrant_with_figures_for_those_who_may_read_them(tournament, sheet):
    assert "Zed (Owls), frame 1, ball 1" in team_page(sheet).submit("substitute", name="Zed").text
    sheet.bowl("x")
    zed, stranger = tournament.entrants.get(player__name="Zed").player, UserFactory()
    assert (zed.is_guest, zed.memberships.count()) == (False, 0)
    table = Template("{% load baker %}{% baker_figures games %}").render(
        Context({"games": Game.objects.all()})
    )
    assert strip_tags(table).split()[5:] == ["Zed", "1", "1", "0", "100%"]
    assert [(each.name, each.strikes) for each in baker_career(zed, stranger, "")] == [("Spring Open", 1)]
    Tournament.objects.update(is_public=False)
    assert baker_career(zed, stranger, "") == []


def test_new_games_keep_a_substitute_and_those_not_begun_follow_the_entry(tournament, sheet):
    team_page(sheet).submit("substitute", name="Zed")
    sheet.bowl("x")
    change(tournament, Event.objects.filter(is_baker=True), game_count=3)
    assert starts() == [["Zed", "Bowler 2"]] * 3
    joining, entry = NewBowler("Bowler 5", player=id_of("Bowler 5")), EventEntry.objects.get(code="t1")
    swap_bowler(entry=entry, leaving=id_of("Bowler 2"), joining=joining, actor=COMMAND_LINE)
    assert starts() == [["Zed", "Bowler 2"], *[["Bowler 1", "Bowler 5"]] * 2]
