"""A tournament's results as JSON. Places and prizes are as things stand; `decided` says if they are final."""

import json
from typing import Any

from leagues.pots.pots_export import PotsExport
from leagues.rules.money.amounts import Currency
from leagues.tournaments.rules.events import EventResult, Placing
from leagues.tournaments.rules.results import TournamentResult
from scoring.text import terminal_safe_json


def pots_export(result: TournamentResult, currency: Currency) -> PotsExport:
    bowlers = result.facts.bowlers.items()
    codes, names = ({player: getattr(each, what) for player, each in bowlers} for what in ("code", "name"))
    return PotsExport(result.pots, currency, codes, names)


def results_json(result: TournamentResult, currency: Currency) -> str:
    facts, all_events = result.facts, result.all_events
    data = {
        "name": facts.name,
        "date": facts.date.isoformat(),
        "currency": currency.code,
        "events": [_event(result, event, currency) for event in result.events.values()],
        "all_events": [
            {
                "id": bowler.code,
                "name": bowler.name,
                "division": bowler.division,
                "total": all_events.totals[player],
            }
            | _placing(all_events.placings[player], currency)
            for player, bowler in facts.bowlers.items()
            if all_events and player in all_events.totals
        ],
        "pots": pots_export(result, currency).data(),
    }
    return terminal_safe_json(json.dumps(data, indent=2, ensure_ascii=False)) + "\n"


def _event(result: TournamentResult, event: EventResult, currency: Currency) -> dict[str, Any]:
    entries = [
        {
            "id": code,
            "name": result.facts.name_of(entry.facts),
            "bowlers": [result.facts.bowlers[player].code for player in entry.facts.bowlers],
            "division": entry.facts.division,
            "handicap": entry.handicap,
            "scratch": entry.scratch,
            "total": entry.total,
        }
        | _placing(event.placings[code], currency)
        for code, entry in event.entries.items()
    ]
    return {"key": event.facts.key, "name": event.facts.name, "decided": event.is_decided, "entries": entries}


def _placing(placing: Placing, currency: Currency) -> dict[str, Any]:
    return {"place": placing.place, "prize": currency.plain(placing.prize), "decided": placing.is_decided}
