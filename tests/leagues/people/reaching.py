"""A doubles league whose bowlers can be reached, and the pages and mail that reach them."""

import re
from datetime import timedelta

from django.test import Client
from django.urls import reverse

from leagues.core.services.links import bowler_links
from leagues.core.services.outdating import touch_season
from leagues.models import Contact, Player
from leagues.people.services.contacts import Edit, save_contacts
from leagues.reports.services.outbox import send_due
from tests.factories import doubles_season
from tests.site.tabs import Tab
from tests.writes import acting


def coming_season(secretary):
    """It is private, and its three weeks begin tomorrow."""
    season = doubles_season(weeks=3, league__secretary=secretary, league__is_public=False)
    for week in season.weeks.all():
        week.date = season.league.today() + timedelta(days=7 * week.number - 6)
        week.save()
    touch_season(season.pk)
    return season


def player(name):
    return Player.objects.get(name=name)


def contact(name):
    return Contact.objects.get(player__name=name)


def give(season, name, *, by=None, **details):
    stored = Contact.objects.filter(league=season.league, player=player(name)).first() or Contact()
    edits = {key: Edit(getattr(stored, key), value) for key, value in details.items()}
    actor = acting(by or season.league.secretaries.first())
    save_contacts(season=season, edits={player(name).pk: edits}, captains={}, actor=actor)


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def managing(season, route, *arguments, by=None, **query):
    client = signed_in(by or season.league.secretaries.first())
    return Tab(client, reverse(route, args=[season.slug, *arguments], query=query))


def opened(link, client=None):
    return Tab(client or Client(), reverse("open_link", args=[link.secret]))


def own_page(season, name, client=None):
    return opened(bowler_links(season.league, [player(name)])[player(name)], client)


def mailed(smtp):
    """What the outbox sends now."""
    smtp.messages.clear()
    send_due(by=None)
    return sorted(smtp.messages, key=lambda message: message["To"])


def addresses(messages):
    return [message["To"].partition("@")[0] for message in messages]


def paths_in(message):
    return re.findall(r"https?://[^/]+(/\S+)", message.get_body(["plain"]).get_content())
