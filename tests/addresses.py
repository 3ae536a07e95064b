"""One working address for every route, for the site-wide tests and the history benchmark."""

import json
from urllib.parse import urlsplit

from django.contrib import admin
from django.urls import URLPattern, get_resolver, resolve, reverse

from leagues.accounts import services as accounts
from leagues.admin import SECTIONS
from leagues.admin.links import address_of
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import calendar_link, watch_link
from leagues.exchange.services.uploads import SEASON_FILE, keep_upload
from leagues.lanes.services.casual import start_sheet
from leagues.models import Contact, Game, ImportBatch, Invitation, Lane, Match, Recipient
from leagues.people.queries.place_links import place_secret
from leagues.rules.match.record import GameRecord
from leagues.rules.money.facts import PAYMENT
from tests.books import enter_line, start_books
from tests.factories import UserFactory
from tests.sample_tournament import sample_tournament
from tests.sign_ups import SignUpFactory, SignUpLinkFactory
from tests.tournaments import player_of
from tests.writes import acting, store_records

OWN_PAYMENT = 1_357
_SEASON_FILE = json.dumps(
    {"format": "bowling-season", "version": 1, "league": "Uploaded", "season": "2025", "slug": "uploaded"}
    | {"bowlers": [{"id": "z", "name": "Zed"}], "teams": [{"number": 1, "name": "Zeds"}], "weeks": []}
).encode()


def routes(patterns=None, prefix="", namespace=""):
    """Each route's name, pattern and parameters. One with no name goes by its pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLPattern):
            yield namespace + each.name if each.name else pattern, pattern, each.pattern.regex.groupindex
        else:
            yield from routes(
                each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace
            )


def route_of(address):
    found = resolve(urlsplit(address).path)
    return found.view_name if found.url_name else found.route


class Samples:
    """Adds the rows that some routes need to a season which has a report and a match under way.

    `addresses` is keyed by the route's name, with a word in brackets after it for a second kind of address.
    """

    def __init__(self, season, secretary, player, **tournament):
        self.tournament = sample_tournament(secretary, **tournament)
        self.season, self.league, self.secretary, self.player = season, season.league, secretary, player
        self.report = season.reports.order_by("week", "revision").last()
        matches = Match.objects.filter(week__season=season)
        self.match = matches.filter(week__number=self.report.week).first()
        self.live_match = matches.filter(
            week__number=self.report.week + 1, sides__games__isnull=False
        ).first()
        self.team = self.live_match.sides.first().team
        self.calendar_link = calendar_link(self.team)
        self.owner_link = start_sheet(
            names=["Guest", "Another guest"], scoring="standard", actor=COMMAND_LINE
        )
        self.casual = self.owner_link.sheet
        self.recipient = Recipient.objects.create(league=self.league, email="reader@example.org")
        self.contact = self.league.contacts.create(
            player=player, email="bowler@example.org", phone="555 0142"
        )
        self.account = player.account or UserFactory()
        self.invitation_path = accounts.invite(actor=acting(secretary), role="secretary", league=self.league)
        self.reset_path = accounts.make_reset_link(account=self.account, actor=COMMAND_LINE)
        self.batch = ImportBatch.objects.create(file_name="earlier.csv", season=season, user=secretary)
        sheet = f"Date,Bowler,Score\n{self.match.week.date},{player.name},1\n"
        self.upload = keep_upload(
            actor=acting(secretary), season=season, file_name="week.csv", data=sheet.encode()
        )
        self.season_upload = keep_upload(
            actor=acting(secretary),
            season=None,
            file_name="season.json",
            data=_SEASON_FILE,
            choices=SEASON_FILE,
        )
        self.treasurer = self.league.treasurers.first() or UserFactory()
        self.league.treasurers.add(self.treasurer)
        start_books(season)
        self.add_line(PAYMENT, OWN_PAYMENT, player)
        self.sign_up_link, self.sign_up = SignUpLinkFactory(season=season), SignUpFactory(season=season)
        self.correction = self._correct_a_game()
        self.addresses = self._site_addresses() | self._admin_addresses()

    def add_line(self, kind, amount, player, note=""):
        enter_line(self.season, kind, amount, player.pk, note=note, date=self.match.week.date)

    def _correct_a_game(self):
        game = Game.objects.filter(side__match=self.match, status="bowled").order_by("pk").first()
        return store_records(
            {game: GameRecord(game.player_id, total=1)}, actor=COMMAND_LINE.because("Misread")
        )

    def _site_addresses(self):
        found, special = {}, self._special_values()
        values_of = {sheet: self._values(sheet) for sheet in (self.casual, self.live_match.sheet)}
        rows = self._rows()
        for name, pattern, parameters in routes():
            if pattern.startswith("admin/"):
                continue
            on_sheet = (
                pattern.startswith("games/") and "/captains/" not in pattern and "/totals/" not in pattern
            )
            kinds = {"(casual)": self.casual, "": self.live_match.sheet} if on_sheet else {"": self.casual}
            if "/captains/" in pattern:
                kinds = {"": self.live_match.sheet}
            for kind, sheet in kinds.items():
                values = values_of[sheet] | self._values_in(pattern, rows) | special.get(name, {})
                address = reverse(name, kwargs={each: values[each] for each in parameters})
                found[name + kind] = address + ("?frame=1" if name == "sheet_correct" else "")
        entrant = player_of(self.tournament, "b1")
        return found | {
            **{f"{name}(lane)": reverse(name, args=[self._lane_key()]) for name in ("sheet", "sheet_live")},
            "event_lanes(baker)": reverse("event_lanes", args=[self.tournament.slug, "baker"]),
            "sheet(baker)": reverse("sheet", args=[self._baker_key()]),
            "sheet_baker(lane)": reverse("sheet_baker", args=[self._baker_key()]),
            "open_invitation": self.invitation_path,
            "open_reset_link": self.reset_path,
            "sign_up(team)": f"{found['sign_up']}?as=team",
            "season_create(preset)": f"{found['season_create']}?preset=singles",
            "season_people(team)": f"{found['season_people']}?team={self.season.teams.first().pk}",
            "own_links(bowler)": f"{found['own_links']}?bowler={self.player.pk}",
            "event_setup(squad)": f"{found['event_setup']}?squad=new",
            "event_setup(stage)": f"{found['event_setup']}?stage=round-robin",
            "pot_setup(pot)": f"{found['pot_setup']}?pot=brackets",
            "tournament_pot_setup(pot)": f"{found['tournament_pot_setup']}?pot=high&sold",
            "pot_sell(bowler)": f"{found['pot_sell']}?bowler={self.player.pk}",
            "tournament_check_in(bowler)": f"{found['tournament_check_in']}?bowler={entrant.pk}",
            "tournament_payout(everyone)": f"{found['tournament_payout']}?show=all",
            "player(career)": f"{found['player']}?career=standard",
            "player(practice)": f"{found['player']}?practice=standard",
        }

    def _rows(self):
        return {
            "manage/teams/": self.season.teams.first(),
            "manage/bowlers/": self.season.registrations.filter(needs_confirming=True).first()
            or self.season.registrations.first(),
            "matches/": self.match,
            "bowlers/": self.player,
            "people/": self.account,
        }

    def _values_in(self, pattern, rows):
        if pattern.startswith("tournaments/"):
            key, player = "open" if "/stages/" in pattern else "singles", player_of(self.tournament, "b1")
            return {"slug": self.tournament.slug, "key": key, "number": 1, "player": player.pk}
        return {
            "slug": self.league.slug if pattern.startswith("leagues/") else self.season.slug,
            "pk": next((row.pk for words, row in rows.items() if words in pattern), None),
            "number": self.report.week if "/weeks/" in pattern else 1,
        }

    def _values(self, sheet):
        return {
            "week": self.report.week,
            "revision": self.report.revision,
            "player": self.player.pk,
            "key": sheet.key,
            "side": 1,
            "team": self.team.pk,
            "game_id": Game.objects.filter(side__sheet=sheet, side__number=1).order_by("pk")[0].pk,
            "secret": watch_link(sheet).secret,
            "extension": "csv",
        }

    def _special_values(self):
        team, coming = self.match.sides.first().team, self.live_match.week.number
        return {
            "match_working": {"team": team.number, "figure": "average", "game": 1, "position": 1},
            "open_place": {"secret": self._place_secret()},
            "help_page": {"name": "guides/captains-and-bowlers"},
            "lane_cards": {"number": coming},
            "event_lanes_pdf": {"name": "cards"},
            **{name: {"key": self._lane_key()} for name in ("lane_totals", "lane_totals_enter")},
            "pot_sell": {"week": coming},
            "tournament_pot_file": {"name": "wall", "extension": "pdf"},
            "blank_recaps": {"week": coming},
            "blank_recaps_pdf": {"week": coming},
            "edit_week": {"number": self.season.weeks.last().number},
            "set_position_round": {"number": self.season.weeks.last().number},
            "confirm_substitute": {"pk": self.season.registrations.order_by("needs_confirming").last().pk},
            "invite_to_duty": {"role": "treasurer"},
            "remove_from_duty": {"role": "treasurer", "pk": self.treasurer.pk},
            "collect_team": {"team": self.season.teams.first().number},
            "money_download": {"name": "ledger"},
            **{f"night_printout{kind}": {"name": "envelopes"} for kind in ("", "_pdf")},
            **{f"money_printout{kind}": {"name": "slips"} for kind in ("", "_pdf")},
            "tournament_money_download": {"slug": self.tournament.slug, "name": "ledger"},
            **{f"tournament_money_printout{kind}": {"name": "financial-statement"} for kind in ("", "_pdf")},
            "remove_secretary": {"pk": self.secretary.pk},
            "revoke_invitation": {"pk": Invitation.objects.filter(league=self.league).last().pk},
            "revert_change": {"pk": self.correction.pk},
            "private_feed": {"secret": self.calendar_link.secret},
            "unsubscribe": {"secret": self.recipient.secret},
            "stop_mail": {"secret": self.contact.secret},
            "import_preview": {"key": self.upload.key},
            "season_file_preview": {"key": self.season_upload.key},
            "undo_import": {"pk": self.batch.pk},
            "sign_up": {"secret": self.sign_up_link.secret},
            "decide_sign_up": {"pk": self.sign_up.pk},
            "edit_entry": {"pk": self.tournament.events.get(key="singles").entries.get(code="s4").pk},
            "entry_request": {"pk": self.tournament.entry_requests.get().pk},
            "enter_by_link": {"secret": self.tournament.entry_link.secret},
        }

    def _lane_key(self):
        return Lane.objects.get(event__tournament=self.tournament, event__key="singles", number=2).sheet.key

    def _baker_key(self):
        return Lane.objects.get(event__tournament=self.tournament, event__key="baker", number=1).sheet.key

    def _place_secret(self):
        substitute = self.season.registrations.order_by("needs_confirming").last().player
        contact, _ = Contact.objects.get_or_create(league=self.league, player=substitute)
        return place_secret(self.season, self.player.pk, self.match.week.date, contact)

    def _admin_addresses(self):
        rival = self.season.registrations.exclude(player=self.player).latest("pk").player_id
        picker = {"app_label": "leagues", "model_name": "game", "field_name": "player"}
        found = {
            f"admin:{name}": reverse(f"admin:{name}")
            for name in ("index", "login", "logout", "jsi18n", "status")
        } | {
            "admin:app_list": reverse("admin:app_list", args=["leagues"]),
            "admin:autocomplete": reverse(
                "admin:autocomplete", query=picker | {"term": self.player.name[:3]}
            ),
            "admin:leagues_player_merge": reverse(
                "admin:leagues_player_merge", query={"player": [self.player.pk, rival]}
            ),
            "admin/(?P<url>.*)$": "/admin/leagues",
        }
        game = self.match.sides.first().games.first()
        rows = (self.league, self.season, game.side.team, self.player, self.match, game, self.report)
        for row in (*rows, self.tournament, self.correction, self.account):
            name = f"admin:{row._meta.app_label}_{row._meta.model_name}"
            listing = reverse(f"{name}_changelist")
            found |= {
                f"{name}_changelist": listing,
                f"{name}_add": reverse(f"{name}_add"),
                f"{name}_change": address_of(row),
                f"{name}_delete": reverse(f"{name}_delete", args=[row.pk]),
                f"{listing[1:]}<path:object_id>/": f"{listing}{row.pk}/",
            }
        return found

    def admin_searches(self):
        """Each list in the admin, under each of its filters and a few searches."""
        night = self.season.weeks.first().date
        filters = {
            "league": self.league.pk,
            "season": self.season.pk,
            "team": self.season.teams.first().pk,
            "player": self.player.pk,
            "since": night,
            "until": night,
        }
        for model in SECTIONS:
            section = admin.site.get_model_admin(model)
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
            yield from (reverse(name, query={each: filters[each]}) for each in section.offered_filters())
            yield from (reverse(name, query={"q": words}) for words in ("nobody", self.player.name, "pin"))
