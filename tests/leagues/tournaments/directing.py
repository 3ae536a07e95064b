"""A director at the pages of an event's scores."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from leagues.tournaments.queries.results import result_of
from tests.site.tabs import Tab
from tests.tournaments import facts, stored


class Desk:
    def __init__(self, director, event, **more):
        self.tournament, self.key = stored(facts(event, **more), director=director), event.key
        self.client = Client()
        self.client.force_login(director)

    def open(self, route="event_scores", *args, query=""):
        return Tab(self.client, reverse(route, args=[self.tournament.slug, self.key, *args]) + query)

    def stage(self, number=1, query=""):
        return self.open("event_stage", number, query=query)

    @property
    def event(self):
        return result_of(self.tournament).event(self.key)

    @property
    def games(self):
        return [list(line) for entry in self.event.facts.entries for line in entry.games]


def boxes(tab):
    """Each box's label, with its field's name. Of two with one label, the later."""
    found = re.findall(r'name="(box-[^"]+)"[^>]*?aria-label="([^"]+)"', tab.response.text)
    return {unescape(label): name for name, label in found}


def save(tab, *scores, **more):
    """Each score is a bowler's number or a name, a game and what to type."""
    names = boxes(tab)
    who = {each[0]: each[0] if isinstance(each[0], str) else f"Bowler {each[0]}" for each in scores}
    return tab.submit("save", **{names[f"{who[n]}, game {game}"]: text for n, game, text in scores}, **more)
