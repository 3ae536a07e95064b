"""Whose line of a list of contacts each one is."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from leagues.rules.names import Likenesses, fold


class Names:
    """A season's bowlers, by id."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._by_words: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        self._alike = Likenesses[int]()
        for player, name in names.items():
            self._by_words[_words(name)].append(player)
            self._alike.add(name, player)

    def find(self, cells: Sequence[str]) -> tuple[list[int], bool]:
        """Whom these cells may name, and whether that is sure. Others may hold a team or a remark."""
        forms = [" ".join(cells), *map(" ".join, pairwise(cells)), *cells]
        # One word among others may be half of someone else's name.
        if same := self._same(forms[:1]) or self._same([form for form in forms if len(_words(form)) > 1]):
            return same, len(same) == 1
        return list(dict.fromkeys(each for form in forms for each in self._alike.like(form))), False

    def _same(self, forms: Sequence[str]) -> list[int]:
        return list(dict.fromkeys(each for form in forms for each in self._by_words.get(_words(form), ())))


def _words(name: str) -> tuple[str, ...]:
    """The same in any order, case or accents. `Jr.` counts, as it tells a son from his father."""
    return tuple(sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", fold(name)))))
