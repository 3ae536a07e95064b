"""Store what a season file says about people. It fills gaps: an old or public copy takes nothing away."""

from collections.abc import Mapping

from django.utils import timezone

from leagues.exchange.season_file.contents import SeasonFile
from leagues.exchange.season_file.people import Person
from leagues.models import Contact, Notice, Player, Season, SignUp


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


def store_notices_and_sign_ups(season: Season, file: SeasonFile) -> None:
    """For a new season. One that is replaced keeps its own, as the file's may have been dealt with since."""
    Notice.objects.bulk_create(Notice(season=season, **values) for values in file.notices)
    SignUp.objects.bulk_create(SignUp(season=season, **values) for values in file.sign_ups)
