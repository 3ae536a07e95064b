"""Store what a season file says about people. It fills gaps: an old or public copy takes nothing away."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models.functions import Coalesce
from django.utils import timezone

from leagues.exchange.season_file.contents import SeasonFile
from leagues.exchange.season_file.people import Person
from leagues.models import Absence, Contact, Notice, Player, Season, Side, SignUp


def store_people(season: Season, file: SeasonFile, players: Mapping[int, Player]) -> None:
    people = {players[player].pk: person for player, person in file.people.items()}
    Player.objects.filter(pk__in=[pk for pk, each in people.items() if each.junior]).update(is_junior=True)
    Player.objects.filter(pk__in=[pk for pk, each in people.items() if each.asks_privacy]).update(
        asks_privacy=True
    )
    # What a league has stored may be its bowler's own later word.
    known = set(Contact.objects.filter(league=season.league_id).values_list("player", flat=True))
    Contact.objects.bulk_create(
        Contact(
            league_id=season.league_id,
            player_id=player,
            email=person.email,
            phone=person.phone,
            is_shared=person.shares_with_captains,
            will_substitute=person.will_substitute,
            unsubscribed_at=timezone.now() if person.unsubscribed else None,
        )
        for player, person in people.items()
        if player not in known and person != Person(person.junior, person.asks_privacy)
    )


def store_news(season: Season, file: SeasonFile, players: Mapping[int, Player]) -> None:
    """A new season's notices, sign-ups and absences. One that is replaced keeps its own, which are newer."""
    Notice.objects.bulk_create(Notice(season=season, **values) for values in file.notices)
    SignUp.objects.bulk_create(SignUp(season=season, **values) for values in file.sign_ups)
    sides, teams = defaultdict(list), {bowler.player: bowler.team for bowler in file.facts.registrations}
    stored = Side.objects.filter(team__season=season).annotate(
        night=Coalesce("match__date", "match__week__date")
    )
    for side, team, night in stored.values_list("pk", "team__number", "night"):
        sides[team, night].append(side)
    numbers = {team.id: team.number for team in file.facts.teams}
    Absence.objects.bulk_create(
        Absence(
            season=season,
            date=out.date,
            player=players[out.bowler],
            substitute=players.get(out.substitute or 0),
            sides=sides[numbers.get(teams[out.bowler] or 0, 0), out.date],
        )
        for out in file.absences
    )
