"""Short ways to run week 2 of the `season` fixture."""

from django.test import Client
from django.urls import reverse

from leagues.core.queries.pots import night_of_pots, pot_books
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Match
from leagues.pots.queries import pots_on_offer
from leagues.pots.services.dealing import close_sales, reopen_sales
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.paying import settle
from tests.factories import UserFactory
from tests.sheets import SheetClient
from tests.site.tabs import Tab


def on_offer(season, week=2):
    season.refresh_from_db()
    return pots_on_offer(season, night_of_pots(season, week))


def account(season, player, week=2):
    return pot_books(season, night_of_pots(season, week)).account(player)


def pay(season, player, week=2):
    settle(season=season, week=week, shown={player: account(season, player, week).due}, actor=COMMAND_LINE)


def close(season, actor=COMMAND_LINE, week=2):
    close_sales(LeagueNight(season, week), actor=actor)


def reopen(season, actor=COMMAND_LINE, week=2):
    reopen_sales(LeagueNight(season, week), actor=actor)


def one_ball(season, team=1):
    """By that team's first bowler."""
    side = Match.objects.get(week__season=season, week__number=2, sides__team__number=team).sides.get(
        team__number=team
    )
    SheetClient.captain(side.match, side.number).bowl("7")


def seller(season):
    """A browser of someone who has the side-action role, and no other."""
    user, client = UserFactory(), Client()
    season.league.sellers.add(user)
    client.force_login(user)
    return client


def selling(client, season, week=2, **query):
    return Tab(client, reverse("pot_sell", args=[season.slug, week], query=query))


def set_up(client, season, **query):
    return Tab(client, reverse("pot_setup", args=[season.slug], query=query))
