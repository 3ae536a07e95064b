"""Some pots' results as text, JSON and rows for a spreadsheet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from leagues.exchange.season_file.pots import written_draw
from leagues.reports.formats.text_tables import table_text
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.facts import BRACKETS, ELIMINATOR
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import counted
from scoring.text import terminal_safe, terminal_safe_json


class PotsExport(NamedTuple):
    """`codes` has each player's id in files, and `names` their name."""

    pots: Sequence[PotResult]
    currency: Currency
    codes: Mapping[int, str]
    names: Mapping[int, str]

    def data(self) -> list[dict[str, Any]]:
        return list(map(self._pot_data, self.pots))

    def json(self, **heading: object) -> str:
        data = {**heading, "pots": self.data()}
        return terminal_safe_json(json.dumps(data, indent=2, ensure_ascii=False)) + "\n"

    def rows(self) -> Iterator[Sequence[object]]:
        yield "pot", "id", "name", "entries", "refund", "prize", "waiting"
        for pot in self.pots:
            for player, stake in pot.stakes.items():
                who = map(terminal_safe, (self.codes[player], self.names[player]))
                amounts = map(self.currency.number, (stake.refund, stake.prize))
                yield pot.terms.key, *who, stake.bought, *amounts, str(stake.is_waiting).lower()

    def text(self, title: str) -> str:
        parts = list(map(self._pot_text, self.pots)) or ["Nothing has been sold."]
        return "\n\n".join([terminal_safe(title), *parts]) + "\n"

    def _pot_data(self, pot: PotResult) -> dict[str, Any]:
        plain, terms = self.currency.plain, pot.terms
        data: dict[str, Any] = {"key": terms.key, "name": terms.name, "kind": terms.kind}
        if terms.is_drawn:
            data |= {"seed": pot.facts.seed, "draw": written_draw(pot.facts, self.codes)}
        if terms.kind == ELIMINATOR:
            data["lines"] = list(pot.field.lines if pot.field else ())
        return data | {
            "waiting": pot.is_waiting,
            "taken": plain(pot.taken),
            "paid": plain(pot.paid),
            "house": None if pot.house is None else plain(pot.house),
            "bowlers": [
                {"id": self.codes[player], "name": self.names[player], "entries": stake.bought}
                | {"refund": plain(stake.refund), "prize": plain(stake.prize), "waiting": stake.is_waiting}
                for player, stake in pot.stakes.items()
            ],
        }

    def _pot_text(self, pot: PotResult) -> str:
        show = self.currency.show
        house = "the house’s part is waiting" if pot.house is None else f"the house {show(pot.house)}"
        rows = [
            (
                self.names[player],
                stake.bought,
                show(stake.refund),
                show(stake.prize),
                "waiting" * stake.is_waiting,
            )
            for player, stake in pot.stakes.items()
        ]
        return "\n".join(
            [
                terminal_safe(", ".join([pot.terms.name, *_state(pot)])),
                f"Taken {show(pot.taken)}, prizes {show(pot.paid)}, {house}",
                table_text([("Bowler", "Entries", "Refund", "Prize", ""), *rows], flush_left={0, 4})
                if rows
                else "No entries",
            ]
        )


def _state(pot: PotResult) -> Iterator[str]:
    facts = pot.facts
    if facts.is_selling:
        yield "still selling"
    elif facts.draw is not None:
        dealt = counted(len(facts.draw), "bracket" if pot.terms.kind == BRACKETS else "pair")
        yield dealt if facts.seed is None else f"{dealt} from seed {facts.seed}"
    if pot.field and pot.field.lines:
        yield f"lines {' then '.join(map(str, pot.field.lines))}"
