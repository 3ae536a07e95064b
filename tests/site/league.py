"""A league in mid-season with someone in every role, where every name that a user types holds markup."""

import copy
from contextlib import contextmanager
from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test import Client
from django.urls import reverse

from leagues import models
from leagues.core.queries.pots import pot_columns
from leagues.core.queries.site_settings import forget_chosen_settings
from leagues.core.services.actors import Actor
from leagues.core.services.ledger import add_lines
from leagues.core.services.links import grant, league_link, scoring_link, team_links, watch_link
from leagues.core.services.outdating import touch_season
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.services import entries
from leagues.models.money import SIDE_ACTION
from leagues.moving.views.progress import STEPS
from leagues.reports.services.publishing import publish_report
from leagues.rules.money.facts import CHARGE, PAYMENT, MoneyLine
from leagues.rules.pots.dealing import dealt
from leagues.rules.pots.facts import PotFacts
from leagues.web.devices import device_of
from tests.addresses import Samples
from tests.factories import (
    PracticeGameFactory,
    RegistrationFactory,
    SeasonFactory,
    TeamFactory,
    UserFactory,
    doubles_season,
)
from tests.playoffs import bowl, seeded_season
from tests.pots import offer, terms
from tests.seasons import generated_season

MARKUP = "\"'><injected>"
LEAGUE_NAME = "Night Owls"
ASSOCIATION_NUMBER = "8675-309"
JUNIORS_SURNAME = "Quillfeather"
OTHERS_FINE = 73_579
BRACKET_FEE, BRACKET_PRIZE = 503, 2517
PRACTICE_DAY = date(1987, 7, 4)

ROLES = {
    "stranger": "has no account and no link",
    "watcher": "opened the watch links of the casual game and of the live match, and claims to be a junior",
    "scorer": "opened the scoring links of the casual game and of the live match's first team",
    "captain": "opened the link of the live match's first team, and from it that team's scoring link",
    "owner": "started the casual game",
    "reader": "opened the league's link, and chose a bowler as “This is me”",
    "bowler": "bowls in the league and the tournament, with an account",
    "treasurer": "keeps the league's books",
    "seller": "runs the league's side action",
    "rival": "is the secretary of another league",
    "secretary": "runs the league, and directs the tournament",
    "administrator": "runs the site",
}


def _add_markup(model, *fields):
    model.objects.update(
        **{name: Concat(F(name), Value(MARKUP), output_field=model._meta.get_field(name)) for name in fields}
    )


def _name_juniors(season, *, besides):
    """Most of the league, with their surname in their ids, in a team's name, a reason and the message."""
    bowlers = models.Registration.objects.filter(season__league=season.league).exclude(player__in=besides)
    juniors = models.Player.objects.filter(pk__in=bowlers.values("player"))
    juniors.update(name=Concat(F("name"), Value(f" {JUNIORS_SURNAME}")))
    bowlers.update(code=Concat(F("code"), Value(JUNIORS_SURNAME.lower())))
    name = juniors.first().name
    season.teams.filter(number__lte=2).update(name=name)
    models.Side.objects.filter(team__season=season, match__week__number=1).update(
        points_override=1, points_reason=name + MARKUP
    )
    models.Season.objects.filter(pk=season.pk).update(report_message=f"Well done, {name}", president=name)
    return juniors


def _add_side_action(season, week, *, adults, junior):
    """All the regulars are in this bowled week's pots, and one has paid. The adults are in the next's."""
    brackets = terms("brackets", BRACKET_FEE, (BRACKET_PRIZE, 1009), name=f"Brackets{MARKUP}")
    high = terms("high", 211, ("60%", "30%"), name=f"{junior.name} pot")
    offer(season, brackets, high)
    codes = dict(season.registrations.exclude(team=None).values_list("player", "code"))
    sold = PotFacts(brackets, dict.fromkeys(codes, 2), is_selling=False)
    buying = {each.pk: 1 for each in adults}
    nights = {
        week: [dealt(sold, 1, codes), PotFacts(high, dict.fromkeys(codes, 1), False)],
        week + 1: [PotFacts(brackets, buying), PotFacts(high, buying)],
    }
    weeks = {each.number: each for each in season.weeks.all()}
    models.Pot.objects.bulk_create(
        models.Pot(competition=season, week=weeks[number], position=position, **pot_columns(pot))
        for number, pots in nights.items()
        for position, pot in enumerate(pots)
    )
    fees = 2 * brackets.fee + high.fee
    add_lines(
        season, [MoneyLine(1, weeks[week].date, PAYMENT, fees, adults[0].pk, MARKUP, week=week)], SIDE_ACTION
    )


class SampleLeague(Samples):
    def __init__(self, *, is_public=True, **plan):
        plan = {"size": 2, "weeks": 4, "bowled": 2} | plan
        season = generated_season(
            league=LEAGUE_NAME, pin_level=1, under_way=True, position_rounds=(plan["weeks"],), **plan
        )
        self.users = {
            "bowler": UserFactory(username="bowler"),  # First in lists, so a sweep's buttons act on them.
            "treasurer": UserFactory(),
            "seller": UserFactory(),
            "rival": UserFactory(secretary=True),
            "secretary": UserFactory(secretary=True),
            "administrator": UserFactory(administrator=True),
        }
        season.league.secretaries.add(self.users["secretary"])
        season.league.treasurers.add(self.users["treasurer"])
        season.league.sellers.add(self.users["seller"])
        models.League.objects.filter(pk=season.league_id).update(is_public=is_public)
        own, shared = (each.player for each in season.teams.first().roster.all()[:2])
        models.Player.objects.filter(pk=own.pk).update(account=self.users["bowler"])
        PracticeGameFactory(player=own, date=PRACTICE_DAY)
        RegistrationFactory(season=season, needs_confirming=True)
        # A match that both teams forfeit has nobody left to confirm it, so it is ready to close.
        unbowled = models.Match.objects.filter(week__season=season, week__number=plan["bowled"] + 1).last()
        unbowled.sides.update(forfeit=True)
        withdrawn = TeamFactory(season=season, withdrawn_week=1)
        # Their page is public, whatever this league is.
        RegistrationFactory(season=doubles_season(league__secretary=self.users["rival"]), player=shared)

        played_off = seeded_season("stepladder", 3, league=season.league, name="Spring 2026")
        bowl(played_off, 2, {2: 150, 3: 150})
        season.registrations.filter(player=own).update(association_number=ASSOCIATION_NUMBER)

        juniors = _name_juniors(season, besides=[own, shared])

        for model in (models.League, models.Team, models.Player):
            _add_markup(model, "name")
        _add_markup(models.Season, "name", "report_message", "president")
        _add_markup(models.Registration, "division")
        played_off.teams.update(division=MARKUP)
        played_off.weeks.exclude(playoff_name="").update(playoff_name=MARKUP)
        touch_season(played_off.pk)
        _add_markup(User, "username")
        _add_side_action(season, plan["bowled"], adults=[own, shared], junior=juniors.first())
        touch_season(season.pk)
        season = models.Season.objects.get(pk=season.pk)
        publish_report(season, week=plan["bowled"])
        juniors.update(is_junior=True)  # After the report was published.
        touch_season(season.pk)
        super().__init__(
            season,
            self.users["secretary"],
            models.Player.objects.get(pk=own.pk),
            account=self.users["bowler"],
            markup=MARKUP,
            surname=JUNIORS_SURNAME,
            is_public=is_public,
        )
        self.add_line(CHARGE, OTHERS_FINE, shared, note=MARKUP)
        junior = self.junior = juniors.first()
        key, opponent = self.live_match.sheet.key, self.live_match.sides.last().games.first()
        self.addresses |= {
            "player(in-two-leagues)": reverse("player", args=[shared.pk]),
            "edit_team(withdrawn)": reverse("edit_team", args=[season.slug, withdrawn.pk]),
            "edit_bowler(with-account)": reverse(
                "edit_bowler", args=[season.slug, season.registrations.get(player=own).pk]
            ),
            "player(junior)": reverse("player", args=[junior.pk]),
            "this_is_me(junior)": reverse("this_is_me", args=[junior.pk]),
            "bowler_working(junior)": reverse("bowler_working", args=[season.slug, junior.pk]),
            "season_scores(workbook)": reverse("season_scores", args=[season.slug, "xlsx"]),
            "standings_file(json)": reverse("standings_file", args=[season.slug, "json"]),
            "statement(another)": reverse("statement", args=[season.slug, shared.pk]),
            "fees(none)": reverse("fees", args=[played_off.slug]),
            "money_download(balances)": reverse("money_download", args=[season.slug, "balances", "csv"]),
            **{
                f"{route}({name})": reverse(route, args=[season.slug, *week, name])
                for kind in ("", "_pdf")
                for route, week, name in (
                    (f"night_printout{kind}", [1], "sheet"),
                    (f"money_printout{kind}", [], "prize-list"),
                    (f"money_printout{kind}", [], "financial-statement"),
                )
            },
            "week(open)": reverse("week", args=[season.slug, self.live_match.week.number]),
            "match(open)": reverse("match", args=[self.live_match.pk]),
            "recap_grid(open)": reverse("recap_grid", args=[self.live_match.pk]),
            "match_settings(open)": reverse("match_settings", args=[self.live_match.pk]),
            "season_settings(new)": reverse("season_settings", args=[SeasonFactory(league=self.league).slug]),
            "sheet_enter(opponents)": reverse("sheet_enter", args=[key, 2]),
            "sheet_lineup(opponents)": reverse("sheet_lineup", args=[key, 2]),
            "sheet_correct(opponents)": reverse("sheet_correct", args=[key, opponent.pk], query={"frame": 1}),
        }
        for name in ("standings", "awards", "playoffs", "playoffs_tv", "playoffs_pdf", "manage_playoffs"):
            self.addresses[f"{name}(played-off)"] = reverse(name, args=[played_off.slug])
        self.played_off = played_off
        moving = self._moving_season()
        for name in ("standings", "season_manage", "move", *STEPS):
            self.addresses[f"{name}(moving)"] = reverse(name, args=[moving.slug])
        models.Player.objects.filter(is_guest=True).update(name=f"Guest{MARKUP}")
        _add_markup(models.Change, "reason", "summary")
        _add_markup(models.ImportBatch, "file_name")
        _add_markup(models.Upload, "file_name")
        applicant = self.sign_up.bowlers[0] | {"name": f"Signer{MARKUP}"}
        models.SignUp.objects.update(team_name=f"Signers{MARKUP}", note=MARKUP, bowlers=[applicant])

        sheets = (self.casual, self.live_match.sheet)
        for sheet in sheets:
            self._bowl_a_ball(sheet)
        self.links = {
            "watcher": [watch_link(sheet) for sheet in sheets],
            "scorer": [scoring_link(sheet.sides.first()) for sheet in sheets],
            "captain": [team_links([self.team])[self.team], scoring_link(self.live_match.sides.first())],
            "owner": [self.owner_link],
            "reader": [league_link(self.league)],
        }
        self.opponents_link = scoring_link(self.live_match.sides.last())

    def _moving_season(self):
        teams = [f"Otters{MARKUP}", f"Wrens{MARKUP}"]
        standings = ["Team\tWon\tLost", *(f"{team}\t2\t2" for team in teams)]
        rosters = [
            "Team\tName\tAvg\tHdcp",
            *(f"{team}\tOf {team}\t150\t{at}" for at, team in enumerate(teams, 60)),
        ]
        dates = {"first_date": "2027-01-05", "weeks": "9", "every_days": "7", "first_lane": "1"}
        return models.Move.objects.create(
            season=SeasonFactory(league=self.league, name="Moving"),
            week=1,
            sheet="\n".join([f"Sheet{MARKUP}", *standings, *rosters]),
            handicap={},
            schedule={"kind": "make", "data": dates},
        ).season

    def _bowl_a_ball(self, sheet):
        ref = find_sheet(sheet.key)
        head = load_sheet(ref).sides[1].head
        entries.enter(
            ref, side_number=1, token="first", follows=head, key="0", actor=Actor(MARKUP, seen=None)
        )

    def client(self, role, **options):
        client = Client(raise_request_exception=False, **options)
        client.cookies["device"] = role
        client.cookies["me"] = f"{self.player.pk}.{self.junior.pk}" if role in ("reader", "watcher") else ""
        device = device_of(client.get(reverse("healthz")).wsgi_request)
        for link in self.links.get(role, []):
            grant(link=link, device=device)
        if role in self.users:
            client.force_login(self.users[role])
        return client


@contextmanager
def undone(client):
    """Put the database and the browser's cookies back afterwards."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    forget_chosen_settings()
    client.cookies = cookies
