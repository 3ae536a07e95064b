"""What a league's association needs to know of it."""

from collections.abc import Mapping

from leagues.core.services.describing import describe_changes
from leagues.core.services.writing import Actor, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Registration, Season
from leagues.rules.names import spaceless_key


def save_particulars(season: Season, *, particulars: Mapping[str, str], actor: Actor) -> None:
    with changing(Scope(season=season.pk), actor=actor, action="season") as write:
        write.note(*describe_changes(write.current(season), particulars))
        Season.objects.filter(pk=season.pk).update(**particulars)


def give_numbers(season: Season, *, numbers: Mapping[int, str], actor: Actor) -> None:
    """Set association numbers, by player id. It asks before two bowlers share one."""
    with changing(Scope(season=season.pk), actor=actor, action="roster") as write:
        bowlers = {each.player_id: each for each in season.registrations.select_related("player")}
        if numbers.keys() - bowlers.keys():
            raise Refused(Code.GONE, "Nothing was saved, as one of these bowlers has left the season.")
        holders = {spaceless_key(each.association_number): each for each in bowlers.values()}
        for player, number in numbers.items():
            bowler = bowlers[player]
            if (holder := holders.setdefault(spaceless_key(number), bowler)) != bowler:
                write.ask(f"{bowler} and {holder} would both have the number {number}.")
            write.note(*describe_changes(bowler, {"association_number": number}))
            bowler.association_number = number
        Registration.objects.bulk_update([bowlers[player] for player in numbers], ["association_number"])
