"""The rules that a sheet shows, to be confirmed, and those that it leaves open, to be chosen."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from django import forms

from leagues.moving.draft.findings import Finding
from leagues.moving.draft.handicaps import find_book_games, find_drop_limit, search_handicaps
from leagues.moving.draft.night import find_games, find_team_size
from leagues.moving.draft.points import POINT_SETTINGS, find_points, points_in_words, points_of
from leagues.moving.forms.findings import FindingField
from leagues.moving.rules.handicap_search import Candidate, in_words, try_settings
from leagues.rules.settings import SETTINGS, InvalidRules, Rules, usual_legal_lineup
from leagues.rules.wording.phrases import counted
from leagues.setup.forms.setting_fields import setting_field
from leagues.setup.sheets import Sheet

_BOOK = "entering_average_games"
_TYPED = {"points": POINT_SETTINGS, "book": (_BOOK,)}
_SCRATCH: dict[str, Any] = {"handicap_percent": 0, "vacancy_handicap": None, "division_rules": {}}
# A slip or two on a sheet leaves its rule in no doubt.
_ENOUGH_EXPLAINED = 0.9


class MoveRulesForm(forms.Form):
    """`rules` are the season's own, and `saved` the settings chosen before. Once valid, it has `settings`.

    Each finding is worked out under the choices above it, so the points fit the team size that is sent.
    """

    def __init__(
        self, data: Any, *, sheet: Sheet, week: int, rules: Rules, saved: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data, use_required_attribute=False)
        self._own, self._saved = rules, saved or {}
        self.settings: dict[str, Any] = {}
        self._add("games", "Games a night", find_games(sheet, week))
        self._add_handicap(sheet, is_saved=saved is not None)
        self._add("size", "Bowlers in a lineup", find_team_size(sheet, week, self._rules))
        points, book = find_points(sheet, week, self._rules), find_book_games(sheet, self._rules)
        if own := self._saved_of(POINT_SETTINGS):
            points = points._replace(options={**points.options, points_in_words(own): own})
        if own := self._saved_of([_BOOK]):
            book = book._replace(options={**book.options, counted(own[_BOOK], "game"): own})
        self._add("points", "Points", points)
        self._add("book", "An entering (book) average is used until a bowler has", book)
        if drop := find_drop_limit(sheet, self._rules):
            self._add("drop", "An average can drop below the entering one by", drop)
        for name in (*POINT_SETTINGS, _BOOK):
            self.fields[name] = setting_field(
                SETTINGS[name].kind, None, required=False, label=SETTINGS[name].label
            )

    @property
    def typed(self) -> dict[str, list[forms.BoundField]]:
        return {choice: [self[name] for name in names] for choice, names in _TYPED.items()}

    @property
    def unchosen(self) -> int:
        return sum(isinstance(each.field, FindingField) and not each.value() for each in self)

    @property
    def _rules(self) -> Rules:
        """As far as they are chosen."""
        with suppress(InvalidRules):
            return self._with(self.settings)
        return self._own

    def _with(self, settings: Mapping[str, Any]) -> Rules:
        return Rules.from_dict(self._own.to_dict() | self._following() | dict(settings))

    def _following(self) -> dict[str, Any]:
        """The usual legal lineup follows a change of team size."""
        is_usual = self._own.legal_lineup == usual_legal_lineup(self._own.team_size)
        return {"legal_lineup": None} if is_usual else {}

    def _saved_of(self, names: Collection[str]) -> dict[str, Any] | None:
        return {name: self._saved[name] for name in names} if set(names) <= self._saved.keys() else None

    def _add(
        self, name: str, label: str, finding: Finding, *, chosen: Mapping[str, Any] | None = None
    ) -> None:
        if name != "rule":
            chosen = self._saved_of(next(iter(finding.options.values())))
        is_typed = any(self.data.get(each) for each in _TYPED.get(name, ()))
        field = self.fields[name] = FindingField(label, finding, chosen, required=not is_typed)
        with suppress(forms.ValidationError):
            self.settings |= field.clean(self[name].value()) or {}

    def _add_handicap(self, sheet: Sheet, *, is_saved: bool) -> None:
        rows, search = search_handicaps(sheet, self._with(self._saved_of([_BOOK]) or {}))
        found = [] if self._own.team_difference else search.candidates
        self.rows = len(rows) if found else 0
        self.candidates: dict[str, Candidate] = {in_words(self._with(each.settings)): each for each in found}
        for settings in ({},) if found else ({}, _SCRATCH):
            self.candidates.setdefault(
                in_words(self._with(settings)), try_settings(rows, self._own, settings)
            )
        options = {words: each.settings for words, each in self.candidates.items()}
        is_found = bool(found) and found[0].explained >= _ENOUGH_EXPLAINED * len(rows)
        chosen = next((own for own in options.values() if own.items() <= self._saved.items()), None)
        finding = Finding(_how(found, len(rows), search.ties), options, next(iter(options)) * is_found)
        self._add("rule", "Handicap", finding, chosen=chosen if is_saved else None)

    def clean(self) -> None:
        if self.errors:
            return
        typed = {
            name: SETTINGS[name].kind.to_json(self.cleaned_data[name])
            for name in (*POINT_SETTINGS, _BOOK)
            if self.cleaned_data[name] is not None
        }
        if typed.keys() & POINT_SETTINGS:
            typed = dict.fromkeys(POINT_SETTINGS, 0) | typed
        try:
            rules = self._with(self.settings | typed)
        except InvalidRules as error:
            raise forms.ValidationError(f"These do not suit the season’s other rules: {error}.") from error
        self.settings |= self._following() | typed | points_of(rules)


def _how(found: list[Candidate], rows: int, ties: int) -> str:
    if not found:
        return "There are no bowlers’ handicaps to work a rule out from."
    if found[0].misses:
        return (
            f"No rule fits all {rows} handicaps on the sheet. If some bowlers have a rule of their own, "
            "go back and mark the column that tells them apart as Division."
        )
    if ties > 1:
        return f"Several rules fit all {rows} handicaps, so check your bylaws. The roundest come first."
    return f"One rule fits all {rows} handicaps on the sheet."
