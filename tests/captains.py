"""Drives a captain's page through Django's test client, sending what its script would."""

import html
import re
import secrets
from datetime import timedelta

from django.test import Client
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.links import team_links
from leagues.core.services.outdating import touch_season
from leagues.nights.queries import hand_ins
from tests.sheets import page_text


def bowl_tonight(season, week=1):
    """Move the season's weeks so that this one is today."""
    for each in season.weeks.all():
        each.date = season.league.today() + timedelta(weeks=each.number - week)
        each.save()
    touch_season(season.pk)
    return season


def link_of(team):
    return reverse("open_link", args=[team_links([team])[team].secret])


def hand_in_of(match):
    return hand_ins([season_result(match.week.season).matches[match.pk]])[match.pk]


class CaptainClient:
    """`page` stays as it was last sent, however stale."""

    def __init__(self, match, side=1, client=None):
        self.match, self.team, self.client = match, match.sides.get(number=side).team, client or Client()
        self.landed = self.client.get(link_of(self.team), follow=True)
        self.look()

    def url(self, name="totals", match=None):
        return reverse(name, args=[(match or self.match).sheet.key, self.team.pk])

    def look(self):
        self.page = self.client.get(self.url())
        return self

    @property
    def text(self):
        return page_text(self.page)

    def shown(self, name):
        return html.unescape(re.search(rf'data-{name}="([^"]*)"', self.page.text)[1])

    @property
    def boxes(self):
        """The captain's own team first, along each row."""
        return [html.unescape(box) for box in re.findall(r'name="box"\s+value="([^"]*)"', self.page.text)]

    def box(self, name, game):
        return next(box for box in self.boxes if re.fullmatch(rf"\d+-\d+-{game}\|\w*\|{name}", box))

    def post(self, key, *, to=None, **fields):
        data = {"id": secrets.token_hex(8), "key": key, **fields}
        return self.client.post(self.url("totals_enter", to), data, headers={"HX-Request": "true"})

    def send(self, key, **fields):
        self.page = self.post(key, **fields)
        return self.page.status_code

    def type(self, name, game, score, **fields):
        return self.send("score", box=self.box(name, game), score=score, **fields)

    def fill(self, scores):
        for box, score in zip(self.boxes, scores, strict=False):
            assert self.send("score", box=box, score=score) == 200, self.shown("message")
        return self

    def confirm(self):
        return self.send("confirm", mark=self.shown("mark"))
