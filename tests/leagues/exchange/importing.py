"""Import a sheet as the command does, and look at what is stored."""

from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.planning.plan import Answers, Target
from leagues.exchange.services.imports import carry_out, propose, read_for
from leagues.exchange.spreadsheets import ReadOptions
from leagues.models import Game, Player, Registration, Roll


def proposed(content, season=None, said=None, **answers):
    target = Target(players=Player.objects.all(), season=season)
    file = read_for(
        target, content.encode() if isinstance(content, str) else content, ReadOptions(answers=said or {})
    )
    return propose(file=file, target=target, answers=Answers(**answers))


def commit(proposal):
    return carry_out(proposal=proposal, file_name="scores.csv", actor=COMMAND_LINE)


def imported(content, season=None, **answers):
    proposal = proposed(content, season, **answers)
    assert proposal.plan.faults == []
    return commit(proposal)


def stored(**filters):
    games = Game.objects.filter(**filters).order_by("date", "player__name", "number", "pk")
    return list(games.values_list("player__name", "number", "total"))


def everything():
    tables = [list(model.objects.order_by("pk").values()) for model in (Game, Player, Registration)]
    rolls = Roll.objects.order_by("game", "frame", "ball")
    return [*tables, list(rolls.values_list("game", "frame", "ball", "pins", "foul", "leave", "split"))]
