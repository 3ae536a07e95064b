"""What captains have said about their matches."""

from collections.abc import Sequence

from leagues.models import SignOff
from leagues.rules.match.hand_in import HandIn, SignOffFacts, hand_in
from leagues.rules.match.results import MatchResult


def hand_ins(matches: Sequence[MatchResult]) -> dict[int, HandIn]:
    """By the id of each match."""
    rows = SignOff.objects.filter(side__match__in=[match.facts.id for match in matches])
    said = {row.side_id: SignOffFacts(row.agreed, row.disputed, row.note) for row in rows}
    return {match.facts.id: hand_in(match, said) for match in matches}
