"""Side action, on a bowler's home card."""

from typing import Any

from django import template

from leagues.core.queries.pots import night_of_pots
from leagues.pots.rules.prospects import prospects_of
from leagues.rules.season.calendar import tonights_week
from leagues.standings.queries.outlooks import LeagueOutlook

register = template.Library()


@register.inclusion_tag("pots/on_card.html")
def own_prospects(card: LeagueOutlook) -> dict[str, Any]:
    if not (card.season.pot_currency and card.result.weeks):
        return {}
    night, player = night_of_pots(card.season, tonights_week(card.result)), card.player.pk
    is_today = night.week.date == card.result.facts.today
    return {
        "season": card.season,
        "week": night.week,
        "player": player,
        "is_today": is_today,
        "is_live": is_today and any(pot.is_waiting for pot in night.pots),
        "prospects": prospects_of(night, player, is_reader=True),
    }
