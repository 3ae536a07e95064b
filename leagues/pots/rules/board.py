"""All that is published about some pots, for the page, the TV and the PDF to lay out. It has no amounts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from leagues.pots.rules.draws import DrawFact, draw_facts
from leagues.pots.rules.entrants import Entrants, Played, entrants_of
from leagues.pots.rules.rankings import Ranking, ranking_of
from leagues.pots.rules.trees import Tree, tree_of
from leagues.pots.rules.waiting import pot_waits
from leagues.rules.pots.brackets import Bracket
from leagues.rules.pots.dealing import is_cancelled
from leagues.rules.pots.facts import BRACKETS, ELIMINATOR, HIGH, NEXT_GAME
from leagues.rules.pots.results import PotResult
from leagues.rules.wording.phrases import counted, listed

_TV_ROWS, _TV_TABLES, _TV_BRACKETS = 12, 2, 4
_FEWEST_BRACKET_SCREENS = 5

_Item = TypeVar("_Item")
InPot = tuple[PotResult, Bracket]


class Panel(NamedTuple):
    """One pot, with all of its table or a part. The whole table has `length` rows."""

    key: str
    name: str
    about: str
    waits: str
    is_waiting: bool
    ranking: Ranking
    length: int
    brackets: int
    draw: Sequence[DrawFact]
    can_be_checked: bool

    @property
    def is_whole(self) -> bool:
        return len(self.ranking.rows) == self.length

    def part(self, rows: slice) -> "Panel":
        return self._replace(ranking=self.ranking._replace(rows=self.ranking.rows[rows]))

    def only(self, player: int) -> "Panel":
        rows = [row for row in self.ranking.rows if player in row.players]
        return self._replace(ranking=self.ranking._replace(rows=rows))


class Screen(NamedTuple):
    """As much as a TV shows at once."""

    panels: Sequence[Panel] = ()
    brackets: Sequence[InPot] = ()


class Board(NamedTuple):
    """`pots` are those that have entries."""

    pots: Sequence[PotResult]
    entrants: Entrants

    @property
    def is_waiting(self) -> bool:
        return any(pot.is_waiting for pot in self.pots)

    def only(self, key: str = "", player: int | None = None) -> "Board":
        """With just that pot, or those that this player is in."""
        pots = [pot for pot in self.pots if key in ("", pot.terms.key) and player in (None, *pot.stakes)]
        return self._replace(pots=pots)

    def panels(self) -> list[Panel]:
        return [_panel(pot, self.entrants) for pot in self.pots]

    def brackets(self, player: int | None = None) -> list[InPot]:
        """All, or one player's. Drawing one takes time, so `trees` draws just those that are shown."""
        every = ((pot, bracket) for pot in self.pots for bracket in pot.brackets)
        return [(pot, bracket) for pot, bracket in every if player is None or player in bracket.places]

    def trees(self, brackets: Sequence[InPot]) -> list[Tree]:
        return [tree_of(pot, bracket, self.entrants) for pot, bracket in brackets]

    def screens(self) -> list[Screen]:
        """Where there are many brackets, the tables come round again between them."""
        parts = [
            panel.part(slice(start, start + _TV_ROWS))
            for panel in self.panels()
            for start in range(0, panel.length, _TV_ROWS)
        ]
        tables = [Screen(panels=each) for each in _batches(parts, _TV_TABLES)]
        brackets = [Screen(brackets=each) for each in _batches(self.brackets(), _TV_BRACKETS)]
        spells = _batches(brackets, max(len(tables), _FEWEST_BRACKET_SCREENS))
        return [screen for spell in spells for screen in (*tables, *spell)] or tables or [Screen()]


def board_of(played: Played) -> Board:
    return Board([pot for pot in played.pots if pot.stakes], entrants_of(played))


def _batches(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _panel(pot: PotResult, entrants: Entrants) -> Panel:
    ranking = ranking_of(pot, entrants)
    return Panel(
        key=pot.terms.key,
        name=pot.terms.name,
        about=" ".join(_about(pot)),
        waits=pot_waits(pot, entrants),
        is_waiting=pot.is_waiting,
        ranking=ranking,
        length=len(ranking.rows),
        brackets=len(pot.brackets),
        draw=list(draw_facts(pot, entrants)),
        can_be_checked=bool(pot.facts.draw) and pot.facts.seed is not None,
    )


def _about(pot: PotResult) -> Iterator[str]:
    terms, games = pot.terms, listed([str(number) for number in pot.games])
    yield f"Game{'s' * (len(pot.games) > 1)} {games}, {'with handicap' if terms.handicap else 'scratch'}."
    if is_cancelled(pot.facts):
        yield "It was cancelled, so all are refunded."
    elif terms.is_drawn and not (pot.facts.draw or pot.facts.is_selling):
        yield "Too few entered to make a draw, so all are refunded."
    elif terms.kind == BRACKETS:
        yield "The next game breaks a tie." if terms.ties == NEXT_GAME else "All who tie go on."
    else:
        if terms.kind == HIGH and terms.best:
            yield f"The best {counted(terms.best, 'game')} of each bowler count{'s' * (terms.best == 1)}."
        if terms.kind == ELIMINATOR:
            yield f"A score below the cut {'is out' if terms.lives == 1 else 'costs a life'}."
        if places := len(terms.prizes):
            yield "First place wins the prize." if places == 1 else f"The first {places} places win prizes."
