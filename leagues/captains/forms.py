import re

from django import forms

from leagues.captains.queries import Captain
from leagues.captains.rules.totals import ABSENT_KEY, VACANT_KEY
from leagues.captains.services import sign_offs, totals
from leagues.captains.services.totals import SeenBox
from leagues.core.services.actors import Actor
from leagues.lanes.forms import TOKEN
from leagues.lanes.queries.sheets import SheetRef
from leagues.models.matches import REASON_LENGTH
from leagues.models.players import NAME_LENGTH
from leagues.rules.names import one_line
from leagues.rules.settings import MAX_SCORE
from leagues.setup.services.rosters import NewSubstitute

_BOX = re.compile(r"([0-9]{1,18})-([1-9][0-9]?)-([1-9][0-9]?)\|(\w{0,3})\|(.{1,200})")
_BOWLER_KEY = "bowler:"
_TEXTS = {ABSENT_KEY: ABSENT_KEY, VACANT_KEY: VACANT_KEY, "clear": ""}
_NEEDS = {
    "score": ("score", f"Type a score from 0 to {MAX_SCORE}."),
    "new": ("new_name", "Enter the new substitute’s name."),
    "dispute": ("note", "Say what is wrong, for the other captain and the secretary."),
}


def _pins(label: str) -> forms.IntegerField:
    message = f"{label} is a whole number from 0 to {MAX_SCORE}."
    errors = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(min_value=0, max_value=MAX_SCORE, required=False, error_messages=errors)


class TotalsEntryForm(forms.Form):
    """One entry on a captain's page. `key` says what it does, and so which other fields it needs."""

    id = forms.RegexField(rf"^{TOKEN.pattern}\Z")
    key = forms.RegexField(rf"^(score|a|v|clear|new|{_BOWLER_KEY}[0-9]{{1,18}}|confirm|dispute)\Z")
    box = forms.CharField(required=False)
    score = _pins("A score")
    new_name = forms.CharField(max_length=NAME_LENGTH, required=False)
    new_average = _pins("An average")
    mark = forms.CharField(required=False)
    note = forms.CharField(max_length=REASON_LENGTH, required=False)

    def clean_box(self) -> SeenBox | None:
        found = _BOX.fullmatch(self.cleaned_data["box"])
        return SeenBox(int(found[1]), int(found[2]), int(found[3]), found[4], found[5]) if found else None

    def clean_note(self) -> str:
        return one_line(self.cleaned_data["note"])

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["key"] not in ("confirm", "dispute") and not data["box"]:
            raise forms.ValidationError("Choose a box first.")
        field, message = _NEEDS.get(data["key"], ("key", ""))
        if data[field] in (None, ""):
            self.add_error(field, message)

    def write(self, captain: Captain, actor: Actor) -> None:
        data = self.cleaned_data
        key, token, box = data["key"], data["id"], data["box"]
        if key == "confirm":
            sign_offs.confirm(captain, token=token, mark=data["mark"], actor=actor)
        elif key == "dispute":
            sign_offs.dispute(captain, token=token, note=data["note"], actor=actor)
        elif key == "new":
            newcomer = NewSubstitute(data["new_name"], data["new_average"])
            totals.change_bowler(captain, token=token, box=box, bowler=newcomer, actor=actor)
        elif key.startswith(_BOWLER_KEY):
            player = int(key.removeprefix(_BOWLER_KEY))
            totals.change_bowler(captain, token=token, box=box, bowler=player, actor=actor)
        else:
            totals.type_total(captain, token=token, box=box, text=self._text, actor=actor)

    @property
    def _text(self) -> str:
        return _TEXTS.get(self.cleaned_data["key"], str(self.cleaned_data["score"]))


class LaneTotalsForm(TotalsEntryForm):
    """A tournament's lane takes only scores and missed games."""

    key = forms.RegexField(r"^(score|a|clear)\Z")

    def write_on(self, ref: SheetRef, actor: Actor) -> None:
        data = self.cleaned_data
        totals.type_lane_total(ref, token=data["id"], box=data["box"], text=self._text, actor=actor)
