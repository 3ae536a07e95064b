"""Store what a season file says about people. It fills gaps: an old or public copy takes nothing away."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models.functions import Coalesce
from django.utils import timezone

from leagues.exchange.season_file.contents import SeasonFile, SideAction
from leagues.exchange.season_file.people import Person
from leagues.exchange.services.file_players import erased_among, erasing_mask, mark_private
from leagues.models import Absence, Contact, Notice, Player, Season, Side, SignUp
from leagues.models.players import erased_code
from leagues.rules.masks import NameMask
from leagues.rules.pots.facts import NAME_LENGTH, PotTerms


def without_erased(file: SeasonFile, secretary: User | None) -> SeasonFile:
    """A file that was made before one of its bowlers was erased brings nothing of theirs back."""
    if not (erased := erased_among(file.uids, secretary)):
        return file
    bowlers = file.facts.registrations
    mask = erasing_mask(bowlers, erased)
    renamed = [
        each._replace(name=player.name, code=erased_code(player.pk))
        if (player := erased.get(each.player))
        else each
        for each in bowlers
    ]
    worded = ("season_settings", "notices", "money")
    return replace(
        file,
        facts=mask.values(file.facts)._replace(registrations=renamed),
        people={bowler: each for bowler, each in file.people.items() if bowler not in erased},
        association_numbers={
            bowler: each for bowler, each in file.association_numbers.items() if bowler not in erased
        },
        side_action=file.side_action and _masked(file.side_action, mask),
        **{name: mask.values(getattr(file, name)) for name in worded},
    )


def _masked(side_action: SideAction, mask: NameMask) -> SideAction:
    def renamed(terms: PotTerms) -> PotTerms:
        return terms._replace(name=mask.text(terms.name)[:NAME_LENGTH])

    return side_action._replace(
        usual_pots=side_action.usual_pots and list(map(renamed, side_action.usual_pots)),
        pots={
            week: [pot._replace(terms=renamed(pot.terms)) for pot in pots]
            for week, pots in side_action.pots.items()
        },
        ledger=mask.values(side_action.ledger),
    )


def store_people(season: Season, file: SeasonFile, players: Mapping[int, Player]) -> None:
    people = {players[player].pk: person for player, person in file.people.items()}
    mark_private(people)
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
