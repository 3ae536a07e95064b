"""The little that is typed in the admin."""

from django import forms

from leagues.models.matches import REASON_LENGTH
from leagues.models.players import NAME_LENGTH
from leagues.rules.match.recap_boxes import MAX_TYPED
from leagues.web.submissions import EditForm


class RenameForm(EditForm):
    name = forms.CharField(max_length=NAME_LENGTH)


class ScoreForm(EditForm):
    seen = forms.CharField(widget=forms.HiddenInput, max_length=MAX_TYPED)
    score = forms.CharField(
        max_length=MAX_TYPED,
        help_text="A total, the game’s marks (X 7/ 9- and so on), or a or b for absent. "
        "A new total replaces the balls.",
    )
    reason = forms.CharField(
        max_length=REASON_LENGTH,
        help_text="Kept in the audit log.",
        error_messages={"required": "Give a reason."},
    )
