"""Drives a Baker sheet through Django's test client."""

from django.test import Client

from leagues.core.queries.baker import orders_by_game
from leagues.models import Player
from leagues.rules.baker import thrower
from tests.sheets import SheetClient
from tests.site.tabs import Tab


def start_baker(*teams, client=None, **typed):
    """A team is its bowlers' names, with commas between them."""
    client = client or Client()
    typed |= {f"bowler_{number}": team.replace(",", "\n") for number, team in enumerate(teams, 1)}
    return SheetClient(Tab(client, "/baker/").submit(**typed).address.split("/")[2], client)


def team_page(sheet, query=""):
    return Tab(sheet.client, sheet.url("sheet_baker") + query)


def id_of(name):
    return Player.objects.filter(name=name).latest("pk").pk


def ball_of(game, frame, ball):
    """As the substitutes' form names it."""
    return f"{frame}-{ball}-{thrower(orders_by_game([game.pk])[game.pk].turns, frame, ball)}"


def frames_of(game):
    """Who has the first ball of each frame."""
    order = orders_by_game([game.pk])[game.pk]
    return [order.name_at(frame, 1) for frame in range(1, 11)]
