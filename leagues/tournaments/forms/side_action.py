"""One bowler's entries in a tournament's pots, as a part of a larger form such as check-in."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict

from leagues.core.services.writing import Actor
from leagues.models import Player, Tournament
from leagues.pots.services.selling import sell
from leagues.rules.pots.facts import PotTerms
from leagues.tournaments.services.pot_host import TournamentHost


class Offer(NamedTuple):
    """`why_not` is why they can buy no more of it, or nothing. With no `box`, nothing can change."""

    terms: PotTerms
    fee: str
    held: int
    why_not: str
    box: forms.BoundField | None
    shown: forms.BoundField | None


class SideActionForm(forms.Form):
    """The pots that a bowler has entered or may enter. Show it with tournaments/side_action_fields.html.

    It sends how many entries the page showed, so a sale from a stale page is refused. It is valid, and sells
    nothing, when it has no `offers`.
    """

    def __init__(self, data: QueryDict | None, tournament: Tournament, player: int) -> None:
        super().__init__(data)
        self._host, self._player = TournamentHost(tournament), player
        self.offers: list[Offer] = []
        host = self._host
        is_junior = bool(host.pots) and Player.objects.filter(pk=player, is_junior=True).exists()
        for pot in host.on_offer().values():
            terms, held = pot.terms, pot.entries.get(player, 0)
            was_shown = f"shown-{terms.key}" in self.data
            if not (held or was_shown) and (not pot.is_selling or host.seats.why_absent(terms, player)):
                continue
            is_open = pot.is_selling and not host.is_fixed(pot)
            why_not = (
                host.barred_from(terms, player, is_junior=is_junior) if is_open else "its sales are closed"
            )
            has_box = was_shown if self.is_bound else is_open and (held or not why_not)
            box, shown = self._add_fields(terms, held) if has_box else (None, None)
            self.offers.append(Offer(terms, host.currency.show(terms.fee), held, why_not, box, shown))

    def _add_fields(self, terms: PotTerms, held: int) -> tuple[forms.BoundField, forms.BoundField]:
        wanted, shown = f"wanted-{terms.key}", f"shown-{terms.key}"
        self.fields[wanted] = (
            forms.BooleanField(required=False, label=terms.name, initial=bool(held))
            if terms.most_each == 1
            else forms.IntegerField(
                required=False, label=terms.name, initial=held or None, min_value=0, max_value=terms.most_each
            )
        )
        self.fields[shown] = forms.IntegerField(initial=held, min_value=0, widget=forms.HiddenInput)
        return self[wanted], self[shown]

    def clean(self) -> None:
        if any(name.startswith("shown-") and name not in self.fields for name in self.data):
            raise forms.ValidationError("One of those pots is no longer on offer. Nothing was sold.")

    def _changes(self) -> list[tuple[PotTerms, int, int]]:
        """Each pot whose box was changed, with how many were shown and how many are wanted."""
        typed = self.cleaned_data
        counts = (
            (each.terms, typed[each.shown.name], int(typed[each.box.name] or 0))
            for each in self.offers
            if each.box is not None and each.shown is not None
        )
        return [(terms, shown, wanted) for terms, shown, wanted in counts if shown != wanted]

    @property
    def has_changes(self) -> bool:
        return bool(self._changes())

    def sell(self, actor: Actor) -> None:
        """For a valid form. Raises Refused or Unconfirmed."""
        changes = self._changes()
        wanted = {terms.key: count for terms, _, count in changes}
        shown = {terms.key: count for terms, count, _ in changes}
        sell(self._host, player=self._player, wanted=wanted, shown=shown, actor=actor)
