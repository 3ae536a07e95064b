"""Whose names are shortened for those outside their league."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from leagues.core.queries.caches import Cache
from leagues.models import Change, Entrant, Player, Registration, Report
from leagues.models.players import IS_PRIVATE
from leagues.rules.facts import SeasonFacts
from leagues.rules.masks import NameMask, short_name


class Privacy(NamedTuple):
    """The private bowlers of some leagues, by id, and the mask for their names."""

    players: frozenset[int] = frozenset()
    mask: NameMask = NameMask({})

    def facts(self, facts: SeasonFacts) -> SeasonFacts:
        """A season as outsiders may have it. An id in a season file is often made from a name."""
        if not self.players:
            return facts
        codes, bowlers = {bowler.code for bowler in facts.registrations}, []
        for bowler in facts.registrations:
            code = f"bowler-{bowler.player}"
            while code in codes:
                code += "x"
            bowlers.append(bowler._replace(code=code) if bowler.player in self.players else bowler)
        return self.mask.values(facts._replace(registrations=bowlers))


OPEN = Privacy()
_masks = Cache[NameMask]()


def privacy_of(*leagues: int) -> Privacy:
    """One query, unless they have a private bowler."""
    return privacy_among(_bowlers_of(leagues))


def tournament_privacy(tournament: int) -> Privacy:
    return privacy_among(
        Player.objects.filter(pk__in=Entrant.objects.filter(tournament=tournament).values("player"))
    )


def privacy_among(bowlers: QuerySet[Player]) -> Privacy:
    private = frozenset(bowlers.filter(IS_PRIVATE).values_list("pk", flat=True))
    return Privacy(private, _mask(private, bowlers)) if private else OPEN


def report_mask(report: Report) -> NameMask:
    """A report may have a bowler who has left the league since."""
    then = Player.objects.filter(pk__in=list(report.snapshot.get("bowlers", ())))
    bowlers = _bowlers_of([report.season.league_id]) | then
    private = Player.objects.filter(IS_PRIVATE, Q(pk__in=bowlers) | Q(duplicates__in=then))
    return _mask(frozenset(private.values_list("pk", flat=True)), bowlers)


def every_name(players: Collection[int]) -> set[str]:
    """All that these players have been called, as far as the log knows, and those merged into them."""
    now = dict(_with_duplicates(players).values_list("pk", "name"))
    names, lines = set(now.values()), Change.objects.order_by("-pk")
    for rows in lines.filter(before__player__isnull=False).values_list("before__player", flat=True):
        names |= {row["name"] for pk, row in rows.items() if row and int(pk) in now}
    # The first release logged a new name in words alone.
    for notes in lines.filter(version=1, summary__contains="Bowler ").values_list("notes", flat=True):
        names |= {note["was"] for note in notes if note.get("text") == "Bowler " and note.get("now") in names}
    return names


def _bowlers_of(leagues: Collection[int]) -> QuerySet[Player]:
    return Player.objects.filter(
        pk__in=Registration.objects.filter(season__league__in=leagues).values("player")
    )


def _with_duplicates(players: Collection[int]) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk__in=players) | Q(merged_into__in=players))


def _mask(private: frozenset[int], bowlers: QuerySet[Player]) -> NameMask:
    """A former name stays in reports, and in what was typed while they had it."""
    if not private:
        return OPEN.mask
    rows = frozenset((bowlers | _with_duplicates(private)).values_list("pk", "name"))

    def make() -> NameMask:
        return NameMask({name: short_name(name) for name in every_name(private)}, (name for _, name in rows))

    return _masks.get((private, frozenset(pk for pk, _ in rows)), rows, make)
