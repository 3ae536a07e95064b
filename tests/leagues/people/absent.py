"""A doubles league whose week 1 is next week, with two substitutes who have opted in."""

from dataclasses import replace

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import missing_lineups
from leagues.models import Contact, Game, Letter, Match, Player
from leagues.people.queries.places import places_of
from leagues.people.services import absences
from tests.captains import bowl_tonight
from tests.factories import RegistrationFactory, doubles_season

ACTOR = replace(COMMAND_LINE, site_url="http://testserver")


class Club:
    def __init__(self, weeks=2, **fields):
        self.season = season = doubles_season(weeks=weeks, **fields)
        for name, average in (("Sue", 140), ("Tom", None)):
            RegistrationFactory(season=season, player__name=name, entering_average=average)
        for player in Player.objects.all():
            email, is_substitute = f"{player.name.lower()}@example.org", player.name in ("Sue", "Tom")
            Contact.objects.create(
                league=season.league, player=player, email=email, will_substitute=is_substitute
            )
        season.teams.filter(number=1).update(captain=self.id("Ben"))
        bowl_tonight(season, week=0)
        self.dates = dict(season.weeks.values_list("number", "date"))

    def id(self, name):
        return Player.objects.get(name=name).pk

    def registration(self, name):
        return self.season.registrations.get(player__name=name)

    def match(self, week=1):
        return Match.objects.filter(week__season=self.season, week__number=week).first()

    def act(self, service, name="Ann", week=1, actor=ACTOR, **more):
        return service(season=self.season, player=self.id(name), date=self.dates[week], actor=actor, **more)

    def out(self, name="Ann", week=1, *, covered_by=None):
        self.act(absences.mark_out, name, week)
        if covered_by:
            self.accept(covered_by, name, week)

    def accept(self, substitute, name="Ann", week=1):
        return self.act(absences.accept, name, week, substitute=self.id(substitute))

    def lineup(self, week=1, side=1, game=1):
        """As it is stored, or else as it would be made."""
        match = self.match(week)
        games = [
            *Game.objects.filter(side__match=match).order_by("position"),
            *missing_lineups(match, self.season),
        ]
        return [_in_words(each) for each in games if (each.side.number, each.number) == (side, game)]

    def covers(self):
        return {place.bowler.name: place.cover and place.cover.name for place in places_of(self.season)}

    def mail(self):
        """The letters since this was last asked: to whom, and the subject up to its date."""
        letters = list(Letter.objects.filter(pk__gt=getattr(self, "_read", 0)).order_by("pk"))
        self._read = letters[-1].pk if letters else getattr(self, "_read", 0)
        return sorted(
            (each.player.name, each.subject.partition(": ")[2].partition(" on ")[0]) for each in letters
        )


def _in_words(game):
    if game.replaces:
        return f"{game.player} for {Player.objects.get(pk=game.replaces)}"
    return f"{game.player} absent" if game.status == "absent" else str(game.player or "Vacant")
