"""The secretary settles a match's disputes, which confirms it."""

from django.urls import reverse

from leagues.core.queries.contacts import captains_of
from leagues.core.queries.replays import season_result
from leagues.core.services.letters import write_to
from leagues.core.services.writing import Actor, Kind
from leagues.errors import Code, Refused
from leagues.models import Contact, Settlement, SignOff
from leagues.nights.queries import hand_ins
from leagues.nights.services.match_changes import changing_match, match_title
from leagues.rules.match.hand_in import marks_of


def settle(*, match_id: int, case: str, note: str, actor: Actor) -> list[Contact]:
    """Settle the `case` that the secretary was shown, and return the captains who get mail."""
    with changing_match(match_id, actor=actor, action="settle", kind=Kind.EVENT) as (write, match):
        result = season_result(write.season).matches[match_id]
        hand_in = hand_ins([result])[match_id]
        if not hand_in.disputes:
            raise Refused(Code.STALE, "This match is no longer disputed, so your word was not sent.")
        if case != hand_in.case:
            raise Refused(
                Code.STALE, "A score or a dispute has changed since you looked. Check it, then settle again."
            )
        if not (result.finished or match.is_closed):
            raise Refused(Code.NOT_READY, "Some scores are missing. Enter them, then settle the dispute.")
        SignOff.objects.filter(side__match=match).update(agreed=marks_of(result.facts), disputed={}, note="")
        Settlement.objects.update_or_create(match=match, defaults={"mark": hand_in.mark, "note": note})
        title = match_title(match)
        write.note(f"{title}: settled the dispute: {note}")
        captains = captains_of(write.season)
        points = ", ".join(f"{side.team.name} {side.result_text}" for side in result.sides)
        return write_to(
            write.season,
            [captains[side.team.id] for side in result.sides if side.team.id in captains],
            topic="dispute",
            subject=f"the dispute of week {match.week.number} is settled",
            text=(
                f"{title}\n\nThe secretary has settled the dispute:\n\n{note}\n\n"
                f"The result is {points}. The scores are at\n"
                f"{actor.site_url}{reverse('match', args=[match_id])}\n"
            ),
        )
