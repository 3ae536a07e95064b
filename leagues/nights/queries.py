"""What captains, and the secretary after them, have said about their matches."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from leagues.models import Link, Roll, Side
from leagues.rules.match.hand_in import HandIn, SettlementFacts, SignOffFacts, hand_in
from leagues.rules.match.results import MatchResult


def hand_ins(matches: Sequence[MatchResult]) -> dict[int, HandIn]:
    """By the id of each match."""
    sides = Side.objects.filter(match__in=[match.facts.id for match in matches]).annotate(
        has_balls=Exists(Roll.objects.filter(game__side=OuterRef("pk"))),
        # The scoring link that a team's link gives, unlike a lane card, names its team.
        has_captains_link=Exists(Link.objects.filter(side=OuterRef("pk"), team__isnull=False)),
    )
    said, settled = {}, {}
    for side in sides.select_related("sign_off", "match__settlement"):
        if row := getattr(side, "sign_off", None):
            said[side.pk] = SignOffFacts(row.agreed, row.disputed, row.note, True, side.has_balls)
        else:
            said[side.pk] = SignOffFacts(is_by_link=side.has_captains_link, has_balls=side.has_balls)
        if word := getattr(side.match, "settlement", None):
            settled[side.match_id] = SettlementFacts(word.mark, word.note)
    return {match.facts.id: hand_in(match, said, settled.get(match.facts.id)) for match in matches}
