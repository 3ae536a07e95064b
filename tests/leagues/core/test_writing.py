import datetime

import pytest
from django.db import connection

from leagues.core.queries import replayed
from leagues.core.queries.books import read_ledger
from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.core.services.kinds import Kind
from leagues.core.services.ledger import add_lines
from leagues.core.services.previews import Unconfirmed
from leagues.core.services.writing import changing
from leagues.errors import Refused
from leagues.models import Competition, Player
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import INCOME, MoneyLine
from leagues.setup.services.players import rename_player
from leagues.setup.services.teams import update_team
from tests.leagues.nights.paper import enter, match_of
from tests.writes import preview_of


def test_a_competition_that_is_no_season_has_a_lock_a_log_and_a_ledger(db):
    cup = Competition.objects.create(currency="USD", decimals=2)
    line = MoneyLine(1, datetime.date(2027, 1, 9), INCOME, 500)
    with changing(Scope(competition=cup.pk), actor=COMMAND_LINE, action="entry") as write:
        add_lines(cup, [line])
        write.note("Took an entry fee")
    assert (read_ledger(cup), cup.changes.get().summary) == ([line], "Took an entry fee")

    Competition.objects.update(is_archived=True)
    scope = Scope(competition=cup.pk)
    with pytest.raises(Refused, match="archived"), changing(scope, actor=COMMAND_LINE, action="entry"):
        pass
    with changing(scope, actor=COMMAND_LINE, action="link", kind=Kind.UPKEEP) as write:
        write.note("Revoked a link")
    assert cup.changes.count() == 2


def test_an_actor_who_says_nothing_has_seen_nothing_and_agrees_to_nothing(season):
    with pytest.raises(Unconfirmed):
        enter(match_of(season), ["200"], actor=Actor("Ann", reason="Misread"))
    team = season.teams.first()
    update_team(team=team, values={"name": "Hooks"}, actor=COMMAND_LINE)
    with pytest.raises(Refused, match="changed since you opened"):
        update_team(team=team, values={"name": "Spares"}, actor=Actor("Ann"))


def test_a_revert_reads_backwards_whatever_a_name_holds(season):
    rename_player(player=Player.objects.get(name="Ann"), name="A; B → C", actor=COMMAND_LINE)
    reverted = revert(change=season.changes.first(), actor=COMMAND_LINE)
    assert reverted.summary == "Reverted. Bowler A; B → C → Ann"
    assert revert(change=reverted, actor=COMMAND_LINE).summary == "Reverted. Bowler Ann → A; B → C"


def test_a_previews_consequences_are_worked_out_after_its_write_has_ended(season, monkeypatch):
    depths, compare = [], replayed.compare

    def watched(*replays, **options):
        depths.append(len(connection.atomic_blocks))
        return compare(*replays, **options)

    monkeypatch.setattr(replayed, "compare", watched)
    preview = preview_of(lambda actor: enter(match_of(season), ["200"], actor=actor))
    assert any(preview.consequences.values())
    assert depths == [len(connection.atomic_blocks)]
