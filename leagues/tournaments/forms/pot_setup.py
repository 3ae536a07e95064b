"""Choose pots from the presets, and the events and squads that they are for."""

from django import forms
from django.http import QueryDict

from leagues.pots.forms.terms import PresetsForm
from leagues.pots.rules.presets import presets_of
from leagues.rules.money.amounts import Currency
from leagues.rules.pots.facts import ROUNDS
from leagues.tournaments.rules.facts import TournamentFacts
from leagues.tournaments.services.pot_setup import EACH_SQUAD


class TournamentPresetsForm(PresetsForm):
    """It asks about events and squads only where there is a choice."""

    def __init__(self, data: QueryDict | None, facts: TournamentFacts, currency: Currency) -> None:
        self.choosable = events = [event for event in facts.events if not event.is_baker]
        counts = [event.game_count for event in events]
        # Short events can make up a bracket's games between them.
        games = max([*counts, min(sum(counts), ROUNDS)])
        super().__init__(data, presets_of(games, handicap=facts.rules.has_handicaps), currency)
        if len(events) > 1:
            self.fields["events"] = forms.MultipleChoiceField(
                label="Whose games count",
                choices=[(event.key, event.name) for event in events],
                widget=forms.CheckboxSelectMultiple,
                help_text="Tick several only if a pot spans them. Game numbers carry on between them.",
                error_messages={"required": "Tick at least one event."},
            )
        if any(len(event.squads) > 1 for event in events):
            names: dict[str, dict[str, None]] = {}
            for squad in (squad for event in events for squad in event.squads):
                names.setdefault(squad.key, {})[squad.name] = None
            choices = [(EACH_SQUAD, "Each squad has its own"), ("", "All squads together")]
            choices += [(key, f"Only {' or '.join(own)}") for key, own in names.items()]
            self.fields["squad"] = forms.ChoiceField(
                label="Squads", choices=choices, required=False, initial=EACH_SQUAD
            )
        self.order_fields(["events", "squad"])

    @property
    def events(self) -> list[str]:
        ticked = self.cleaned_data.get("events")
        return [event.key for event in self.choosable if ticked is None or event.key in ticked]

    @property
    def squad(self) -> str:
        return str(self.cleaned_data.get("squad", ""))
