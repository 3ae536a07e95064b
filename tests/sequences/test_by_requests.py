import html
import re
import secrets
from collections import Counter

import pytest

from leagues.models import Player
from tests.sequences.night import GAMES, WEIGHTS, Night, new_link
from tests.sheets import SheetClient, message
from tests.site.tabs import Tab


class Phone:
    """Sends what the sheet's script would, knowing only the page that it was last sent."""

    was_in_doubt = False

    def __init__(self, link):
        self.sheet, self.waiting = SheetClient.by_link(link), None
        self.reload()

    def shown(self, name):
        return html.unescape(re.search(rf'data-{name}="([^"]*)"', self.page)[1])

    def reload(self):
        if self.waiting is None:
            self.page = self.sheet.client.get(self.sheet.url()).text

    def catch_up(self):
        reply = self.sheet.client.get(
            self.sheet.url("sheet_live"), {"mode": "score", "seen": self.shown("revision")}
        )
        self.page = reply.text or self.page

    def expect_turn(self, turn, story):
        assert self.shown("turn") == turn, "\n".join(story)

    def expect_forecast(self, turn, story):
        """Only the script can tell who is up with no network."""
        if self.waiting is None:
            self.expect_turn(turn, story)

    def tap(self, key, shown=None):
        follows = self.waiting[-1]["token"] if self.waiting else self.shown("head")
        entry = {
            "key": key,
            "token": secrets.token_hex(8),
            "follows": follows,
            "change": self.shown("change"),
        }
        if shown:
            name, position = shown
            entry |= {"bowler": Player.objects.get(name=name).pk, "at": position, "game": self.game_shown()}
        if self.waiting is None:
            reply = self.sheet.send(**entry)
            assert reply.status_code == 200, message(reply)
            self.page = reply.text
        else:
            self.waiting.append(entry)

    def game_shown(self):
        moves = sum(entry["key"] == "next" for entry in self.waiting or ())
        return int(self.shown("next-game")) + moves - 1 if moves else self.shown("game")

    def type(self, keys):
        for key in keys:
            self.tap(key)

    def score_game(self, number):
        self.page = self.sheet.client.get(self.sheet.url(), {"game": number}).text
        self.tap(self.shown("keys"))

    def correct(self, row, frame, text):
        game = self.sheet.game(row + 1, int(self.shown("game")))
        page = Tab(self.sheet.client, f"{self.sheet.url('sheet_correct', game.pk)}?frame={frame}")
        assert page.submit(text=text).refusal is None

    def set_lineup(self, game, fields):
        page = Tab(self.sheet.client, self.sheet.url("sheet_lineup", 1))
        saved = page.submit(**fields, **({"later_too": None} if game < GAMES else {}))
        assert f"the lineup for game {game} is saved" in saved.text

    def go_offline(self):
        self.waiting = []

    def go_online(self):
        """Gives the number of entries that were held, which are then dropped."""
        waiting, self.waiting = self.waiting, None
        while waiting and self.sheet.send(**waiting[0]).status_code == 200:
            del waiting[0]
        return len(waiting)


@pytest.mark.django_db
def test_every_ball_ends_on_the_bowler_who_was_shown_as_up():
    link = new_link()
    done = Night(100, link, [Phone(link), Phone(link)]).play(160)
    assert Counter([*WEIGHTS, "held"]) - done == Counter()
