"""Drives a score sheet through Django's test client."""

import html
import re
import secrets

from django.test import Client
from django.urls import reverse

from leagues.core.services.links import scoring_link
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.models import Game, Sheet


class SheetClient:
    def __init__(self, key, client, side=1):
        self.key, self.client, self.side = key, client, side

    @classmethod
    def start(cls, *names, client=None, scoring="standard"):
        client = client or Client()
        data = {f"bowler_{number}": name for number, name in enumerate(names, 1)} | {"scoring": scoring}
        return cls(client.post("/", data).url.split("/")[2], client)

    @classmethod
    def by_link(cls, link, client=None):
        client = client or Client()
        client.get(reverse("open_link", args=[link.secret]), follow=True)
        return cls(link.sheet.key, client, link.side.number if link.side else 1)

    @classmethod
    def captain(cls, match, side=1, client=None):
        return cls.by_link(scoring_link(match.sides.get(number=side)), client)

    @property
    def sheet(self):
        return Sheet.objects.get(key=self.key)

    @property
    def state(self):
        return load_sheet(find_sheet(self.key)).sides[self.side]

    def url(self, name="sheet", *args):
        return reverse(name, args=[self.key, *args])

    def send(self, key, *, token=None, follows=None, **seen):
        data = {"id": token or secrets.token_hex(8), "follows": follows or self.state.head, "key": key}
        data |= seen
        return self.client.post(self.url("sheet_enter", self.side), data, headers={"HX-Request": "true"})

    def bowl(self, keys):
        head = None
        for key in keys:
            response = self.send(key, follows=head)
            assert response.status_code == 200, message(response)
            head = re.search(r'data-head="([^"]+)"', side_of(response, self.side))[1]
        return self

    def game(self, position=1, number=1):
        return Game.objects.get(side=self.state.id, position=position, number=number)

    def correct(self, frame, was, text, position=1, number=1, **fields):
        game = self.game(position, number)
        url = f"{self.url('sheet_correct', game.pk)}?frame={frame}"
        return self.client.post(url, {"player": game.player_id, "was": was, "text": text} | fields)

    def notations(self):
        return {line.name: line.game.notation for line in self.state.lines()}

    def text(self, name="sheet", **query):
        return page_text(self.client.get(self.url(name), query))


def side_of(response, number):
    return response.text.partition(f'id="side-{number}"')[2]


def page_text(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def message(response):
    return html.unescape(re.search(r'data-message="([^"]*)"', response.text)[1])
