"""The questions that a sign-up leaves for the secretary. Only what is sure is answered beforehand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms

from leagues.models import SignUp
from leagues.people.forms.sign_ups import TeamNameField
from leagues.people.queries.sign_ups import (
    applicants,
    carried_registrations,
    known_bowlers,
    mark_of,
    open_places,
)
from leagues.people.rules.sign_ups import (
    Applicant,
    Candidate,
    Known,
    Matcher,
    differs,
    possible_teams,
    the_sure_one,
    the_sure_team,
)
from leagues.people.services.approving import Decision, Who
from leagues.rules.wording.phrases import counted, listed

_NEW, _LEFT_OUT, _KEEP, _SUBSTITUTES = "new", "out", "keep", "substitutes"
_CHOOSE = ("", "Choose…")


class Row(NamedTuple):
    applicant: Applicant
    hints: Sequence[str]
    who: forms.BoundField
    details: forms.BoundField | None


def _question(label: str, choices: Sequence[Any], error: str, **options: Any) -> forms.ChoiceField:
    messages = {
        "required": error,
        "invalid_choice": "This has changed since you opened the page. Choose again.",
    }
    return forms.ChoiceField(label=label, choices=choices, error_messages=messages, **options)


class ApprovalForm(forms.Form):
    def __init__(self, data: Any, *, sign_up: SignUp) -> None:
        super().__init__(data, use_required_attribute=False)
        self.sign_up, self.applicants = sign_up, applicants(sign_up)
        known = known_bowlers(sign_up.season)
        self.known = {str(each.player): each for each in known}
        matcher = Matcher(known)
        self.candidates = [matcher.candidates(each, sign_up.team_name) for each in self.applicants]
        self.places = open_places(sign_up.season)
        for at in range(len(self.applicants)):
            self._ask_who(at)
            self._ask_about_details(at)
        everyone = [each for candidates in self.candidates for each in candidates]
        if sign_up.kind == SignUp.Kind.TEAM:
            self._ask_which_team(everyone)
        else:
            self._ask_where(everyone)

    def _ask_who(self, at: int) -> None:
        likely = [each.known for each in self.candidates[at]]
        others = [each for each in self.known.values() if each.is_recent and each not in likely]
        choices = [
            _CHOOSE,
            *((each.player, str(each)) for each in likely),
            (_NEW, "Someone new"),
            *[(_LEFT_OUT, "Leave them out")] * (len(self.applicants) > 1),
            *[("Another of the league’s bowlers", [(it.player, str(it)) for it in others])] * bool(others),
        ]
        sure = the_sure_one(self.candidates[at])
        self.fields[f"who{at}"] = _question(
            f"Who is {self.applicants[at].name}?",
            choices,
            "Choose who this is.",
            initial=sure.player if sure else "" if likely else _NEW,
        )

    def _chosen(self, at: int) -> Known | None:
        return self.known.get(str(self[f"who{at}"].value()))

    def _details_field(self, at: int) -> str:
        """An answer about one bowler's details is none about another's."""
        chosen = self._chosen(at)
        return f"details{at}-{chosen and chosen.player}"

    def _ask_about_details(self, at: int) -> None:
        chosen, typed = self._chosen(at), self.applicants[at].details
        if chosen and differs(typed, chosen.details):
            self.fields[self._details_field(at)] = _question(
                f"The league has other details for {chosen.name}",
                [(_KEEP, f"Keep {chosen.details}"), (mark_of(chosen.details), f"Use {typed}")],
                "Choose which details to use.",
                widget=forms.RadioSelect,
                help_text="Anyone can type a name. Use new details only if you know they are theirs.",
            )

    def _ask_which_team(self, candidates: Sequence[Candidate]) -> None:
        name, names = str(self.sign_up), {team.pk: team.name for team in self.places}
        possible, sure = possible_teams(name, names, candidates), the_sure_team(name, names, candidates)
        self.fields["team"] = _question(
            "Which team is this?",
            [_CHOOSE, (_NEW, "A new team"), *[("Already in this season", list(names.items()))] * bool(names)],
            "Choose which team this is.",
            initial=sure or ("" if possible else _NEW),
            help_text=f"Already in this season: {listed([names[each] for each in possible])}."
            if possible
            else "",
        )
        self.fields["team_name"] = TeamNameField(initial=name)
        if names:
            self.fields["keeps_others"] = forms.BooleanField(
                label="Keep its other bowlers on the team",
                required=False,
                help_text="Otherwise, anyone on it who is not on this sign-up becomes a substitute.",
            )

    def _ask_where(self, candidates: Sequence[Candidate]) -> None:
        chosen = self._chosen(0)
        theirs = {each.known.team_now for each in candidates} | {chosen and chosen.team_now}
        teams = [
            (team.pk, f"{team} ({counted(places, 'place')} open)" if places else f"Stay on {team}")
            for team, places in self.places.items()
            if places or team.pk in theirs
        ]
        is_substitute = self.sign_up.kind == SignUp.Kind.SUBSTITUTE
        self.fields["team"] = _question(
            "Where do they go?",
            [_CHOOSE, *teams, (_SUBSTITUTES, "Among the substitutes")],
            "Choose where they go.",
            initial=_SUBSTITUTES if is_substitute else "",
            help_text=""
            if is_substitute
            else "To keep them as looking for a team, leave this sign-up waiting.",
        )

    def clean(self) -> None:
        answers = [self.cleaned_data.get(f"who{at}") for at in range(len(self.applicants))]
        for at, answer in enumerate(answers):
            if answer in self.known and answer in answers[:at]:
                self.add_error(f"who{at}", "One bowler cannot be in two places.")
        if set(answers) == {_LEFT_OUT}:
            self.add_error(None, "Everyone is left out. To take nobody, decline the sign-up.")
        elif self.errors:
            self.add_error(None, "Nothing is saved yet. Answer what is marked below.")

    @property
    def team_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("team", "team_name", "keeps_others") if name in self.fields]

    def rows(self) -> list[Row]:
        players = {each.known.player for candidates in self.candidates for each in candidates}
        carried = carried_registrations(self.sign_up.season, players)

        def hint(each: Candidate) -> str:
            average = (row := carried.get(each.known.player)) and row.entering_average
            return f"{each.known}{f', average {average}' if average else ''}: {listed(each.signs)}"

        return [
            Row(
                applicant,
                [hint(each) for each in self.candidates[at]],
                self[f"who{at}"],
                self[name] if (name := self._details_field(at)) in self.fields else None,
            )
            for at, applicant in enumerate(self.applicants)
        ]

    def decision(self) -> Decision:
        answers, who = self.cleaned_data, {}
        for at in range(len(self.applicants)):
            if answers[f"who{at}"] != _LEFT_OUT:
                chosen, details = self._chosen(at), answers.get(self._details_field(at), _KEEP)
                who[at] = Who(chosen.player if chosen else None, replaces="" if details == _KEEP else details)
        team = next((team for team in self.places if str(team.pk) == answers["team"]), None)
        return Decision(who, team, answers.get("team_name", ""), answers.get("keeps_others", False))
