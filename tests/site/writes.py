"""Every write that a page offers: where its form is, what to type, and what a stale copy of it meets."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.outdating import touch_season
from leagues.exchange.planning.plan import REPLACE
from leagues.models import Contact, Delivery, Registration, Side, SignOff
from leagues.nights.services.extras import set_extras
from leagues.nights.services.playoffs import record_tie_break
from leagues.people.queries.place_links import place_path
from leagues.people.services.absences import mark_out
from leagues.setup.services.teams import remove_team
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.services.events import update_event
from leagues.tournaments.services.purses import Price
from tests.books import start_books
from tests.factories import PASSWORD, UserFactory
from tests.leagues.exchange.importing import imported
from tests.playoffs import match_with, plan, seed
from tests.site.tabs import Tab
from tests.writes import acting

NOT_WRITES = (
    {
        "login": "Signing in twice signs in once.",
        "admin:login": "The same.",
        "logout": "The same.",
        "admin:logout": "The same.",
        "check_recap": "It stores nothing.",
        "compare_sheet": "The same.",
        "this_is_me": "It only sets a cookie.",
        "site_mail": "Here the environment fixes mail. tests/leagues/hosting sends it twice, and stale.",
        "site_phones": "It only keeps a choice in a file, and says which, so twice is once.",
        "site_demo": "It does write, but slowly, so tests/leagues/hosting/test_first_run.py repeats it.",
        "site_backups": "Its choice is this computer's, and is kept in a file.",
        "site_restore": "It replaces the whole of an empty site, and this one is in use.",
    }
    | dict.fromkeys(
        ("move_sheet", "move_rules", "move_schedule"), "It only keeps a draft, which finishing checks."
    )
    | {
        f"admin:leagues_{name}_changelist": "It has no action, or one that only leads to a form."
        for name in ("league", "tournament", "team", "player", "match", "game", "change")
    }
)

# What becomes of a form from a page that was open while someone else made the same kind of change.
TOLD = "is refused, and told who changed what"
REFUSED = "is refused"
ASKED = "is asked whether to replace what the other stored"
NOTHING = "has nothing left to do"
BOTH = "is stored beside the other"


class Case(NamedTuple):
    """`page` is a key of the sample's addresses, or makes an address. `theirs` is what the other types."""

    route: str
    page: str | Callable
    stale: str
    button: str | None = None
    typed: dict | Callable = {}
    theirs: dict | Callable | None = None
    role: str = "secretary"
    first: Callable = lambda tab: tab
    """The steps that lead to the form."""

    def open(self, league, client):
        address = self.page(league) if callable(self.page) else league.addresses[self.page]
        return self.first(Tab(client, address))

    def fill(self, league, tab, *, as_theirs=False):
        typed = self.theirs if as_theirs and self.theirs is not None else self.typed
        typed = typed(league, tab) if callable(typed) else typed
        return tab.fill(self.button, route=self.route, **typed)


def _week(number):
    return lambda league: reverse("week", args=[league.season.slug, number])


def _edit_week(number):
    return lambda league: reverse("edit_week", args=[league.season.slug, number])


def _bowler(find):
    return lambda league: reverse("edit_bowler", args=[league.season.slug, find(league).pk])


def _once(prepare, page):
    """A page that needs something to be there first, however many times it is opened."""

    def address(league):
        if not league.prepared:
            league.prepared = prepare(league) or True
        return page(league) if callable(page) else league.addresses[page]

    return address


def _first_box(text):
    def typed(league, tab):
        return {next(name for form in tab.forms for name in form.kinds if name.startswith("box-")): text}

    return typed


def _first_empty_box(score):
    return lambda league, tab: {"box": tab.value("box"), "score": score}


def _ticking(row):
    return lambda league, tab: {"_selected_action": row(league).pk}


def _scores(league, tab):
    return {"file": SimpleUploadedFile("new.csv", b"Date,Bowler,Score\n2026-09-08,Zed,150\n")}


def _season_file(league, tab):
    return {"season-file": SimpleUploadedFile("season.json", b"{}")}


def _tournament_file(league, tab):
    file = {"format": "bowling-tournament", "version": 1, "name": "New", "slug": "new", "date": "2027-04-10"}
    content = json.dumps(file | {"bowlers": [], "events": []})
    return {"season-file": SimpleUploadedFile("new.json", content.encode())}


def _import(league):
    text = f"Date,Bowler,Score\n{league.match.week.date},{league.player.name},2\n"
    imported(text, league.season, other_conflicts=REPLACE)


def _a_number(number):
    def typed(league, tab):
        return {f"number-{league.season.registrations.order_by('pk').last().player_id}": number}

    return typed


def _failed_mail(league):
    Delivery.objects.create(report=league.report, recipient=league.recipient, status="failed")


def _own_bowler(league):
    return Registration.objects.get(season=league.season, player=league.player)


def _substitute(league):
    return league.season.registrations.get(needs_confirming=True)


def _entering(name):
    return {"event-singles": "a", "bowler1-name": name, "bowler1-phone": "555 0100"}


def _signing(name):
    return {"team_name": f"{name}s", "bowler1-name": name, "bowler1-phone": "555 0100"}


def _rename_event(league):
    event = result_of(league.tournament).event("singles").facts
    update_event(
        tournament=league.tournament,
        event=event,
        values={"name": "Zed"},
        price=Price(event.purse.fee),
        actor=COMMAND_LINE,
    )


def _withdraw(league):
    remove_team(team=league.season.teams.first(), actor=acting(UserFactory()))


def _merge_page(league):
    players = [league.player.pk, _substitute(league).player_id]
    return reverse("admin:leagues_player_merge", query={"player": players})


def _replacing(league, tab):
    return {name: REPLACE for form in tab.forms for name in form.kinds if name.startswith("conflict-")}


def _plan(league):
    plan(league.season, "roll-off", 2)


def _seed(league):
    _plan(league)
    seed(league.season)


def _tie_winner(index):
    return lambda league, tab: {"winner": tab.value("among").split()[index]}


def _break_the_tie(league):
    sides = list(Side.objects.filter(match=match_with(league.played_off, 2, 2)).values_list("pk", flat=True))
    record_tie_break(season=league.played_off, winner=sides[0], among=sides, actor=COMMAND_LINE)


def dispute(league):
    SignOff.objects.update_or_create(side=league.match.sides.first(), defaults={"note": "Wrong"})


def _division(name):
    return lambda league, tab: {f"team-{league.team.pk}": name}


def _extra(league):
    sub, side = _substitute(league).player_id, league.match.sides.first().pk
    totals = [150, None, None]
    set_extras(
        match_id=league.match.pk,
        side_id=side,
        bowler=sub,
        totals=totals,
        is_pacer=False,
        is_new=True,
        actor=COMMAND_LINE,
    )


def _extra_game(score):
    return lambda league, tab: {f"extra{_substitute(league).player_id}-game1": score}


def _notice(league):
    league.season.notices.create(text="Hello", until=league.league.today())


def _edit_notice(league):
    return f"{league.addresses['season_notices']}?edit={league.season.notices.first().pk}"


def _phone(number):
    return lambda league, tab: {f"phone-{league.player.pk}": number}


def _captain(index):
    return lambda league, tab: {"captain": league.season.teams.first().roster.all()[index].player_id}


def _paste_contact(tab):
    name = Registration.objects.get(needs_confirming=True).player.name
    return tab.submit(text=f"{name}\t555 0100")


def _password(name):
    return {f"{name}1": PASSWORD * 2, f"{name}2": PASSWORD * 2}


_ADMIN = {"role": "administrator"}
_TREASURER = {"role": "treasurer"}
_CAPTAIN = {"role": "captain"}
_OWNER = {"role": "owner"}
_PASTED = "\n".join(f"Side {team}: " + ", ".join(f"Kim {team}{n} 150" for n in "abcd") for team in range(16))


def _night_to_come(league):
    date = league.league.today() + timedelta(days=400)
    league.season.weeks.filter(number=league.season.weeks.last().number).update(date=date)
    touch_season(league.season.pk)
    return date


def open_place(league):
    date, substitute = _night_to_come(league), _substitute(league).player
    mark_out(season=league.season, player=league.player.pk, date=date, actor=COMMAND_LINE)
    contact, _ = Contact.objects.update_or_create(
        league=league.league, player=substitute, defaults={"will_substitute": True}
    )
    return place_path(league.season, league.player.pk, date, contact)


def _selling(week, *, to_bowler=False):
    return lambda league: reverse(
        "pot_sell", args=[league.season.slug, week], query={"bowler": league.player.pk} if to_bowler else {}
    )


def _sold_pot(league):
    return f"{league.addresses['pot_setup']}?pot=high&week=3"


def _naming(league, tab):
    return {"substitute": _substitute(league).player_id}


CASES = [
    # Score sheets
    Case("home", "home", BOTH, typed={"bowler_1": "Zed"}, role="stranger"),
    Case("sheet_enter", "sheet", REFUSED, "0"),
    Case(
        "sheet_correct", "sheet_correct(casual)", REFUSED, typed={"text": "7"}, theirs={"text": "8"}, **_OWNER
    ),
    Case("sheet_bowlers", "sheet_bowlers(casual)", BOTH, "add", {"name": "Zed"}, **_OWNER),
    Case(
        "sheet_bowlers", "sheet_bowlers(casual)", TOLD, "rename", {"name": "Zed"}, {"name": "Yan"}, **_OWNER
    ),
    Case("sheet_bowlers", "sheet_bowlers(casual)", REFUSED, "leave", **_OWNER),
    Case("baker_start", "baker_start", BOTH, typed={"bowler_1": "Ann\nBen"}, role="stranger"),
    Case(
        "sheet_baker",
        "sheet_baker(lane)",
        REFUSED,
        "substitute",
        {"name": "Zed"},
        {"name": "Yan"},
        role="administrator",
    ),
    Case("sheet_share", "sheet_share(casual)", REFUSED, "revoke", **_OWNER),
    Case("sheet_share", "sheet_share(casual)", NOTHING, "board", **_OWNER),
    Case(
        "sheet_lineup",
        lambda league: league.addresses["sheet_lineup"] + "?game=3",
        TOLD,
        typed={"how_1": "2-10"},
        theirs={"how_1": "absent"},
    ),
    # A team's link
    Case(
        "totals_enter", "totals", ASKED, "score", _first_empty_box("141"), _first_empty_box("99"), **_CAPTAIN
    ),
    Case("totals_enter", "totals", NOTHING, "dispute", {"note": "Zed"}, **_CAPTAIN),
    Case("team_links", "team_links", TOLD, "revoke"),
    Case("close_confirmed", _week(3), NOTHING),
    Case("settle_dispute", _once(dispute, "settle_dispute"), REFUSED, typed={"note": "It stands"}),
    # Sign-up
    Case("sign_up", "sign_up(team)", BOTH, typed=_signing("Zed"), theirs=_signing("Yan"), role="stranger"),
    Case("sign_ups", "sign_ups", TOLD, "close"),
    Case("sign_ups", "sign_ups", TOLD, "replace"),
    Case("decide_sign_up", "decide_sign_up", TOLD, "approve"),
    Case("decide_sign_up", "decide_sign_up", TOLD, "decline"),
    # Accounts
    Case(
        "invitation",
        "open_invitation",
        REFUSED,
        typed={"username": "zed", **_password("password")},
        role="stranger",
    ),
    Case("invitation", "open_invitation", REFUSED, role="rival"),
    Case("reset_password", "open_reset_link", REFUSED, typed=_password("new_password"), role="stranger"),
    Case(
        "change_password",
        "change_password",
        BOTH,
        typed={"old_password": PASSWORD, **_password("new_password")},
    ),
    Case(
        "first_time_zone", "first_time_zone", TOLD, None, {"time_zone": "UTC"}, {"time_zone": "CET"}, **_ADMIN
    ),
    Case("invite_staff", "people", BOTH, "secretary", **_ADMIN),
    Case("invite_secretary", "league_settings", BOTH),
    Case("invite_bowler", _bowler(_substitute), BOTH),
    Case("revoke_invitation", "people", REFUSED),
    Case("make_reset_link", "people", BOTH),
    Case("switch_account", "people", TOLD, "off", **_ADMIN),
    Case("bowler_account", _bowler(_own_bowler), TOLD, "revoke"),
    Case("bowler_account", _bowler(_own_bowler), REFUSED, "untie"),
    Case("admin:auth_user_delete", "admin:auth_user_delete", REFUSED, **_ADMIN),
    # Leagues and seasons
    Case("move_start", "move_start", BOTH, typed={"text": "Hooks: Zed 150\nCurves: Yan 140"}),
    Case("league_create", "league_create", BOTH, typed={"name": "Zed", "is_public": "no"}),
    Case("league_settings", "league_settings", TOLD, typed={"name": "Zed"}, theirs={"is_public": "on"}),
    Case("league_link", "league_settings", TOLD, "revoke"),
    Case("remove_secretary", "league_settings", REFUSED, **_ADMIN),
    Case("season_create", "season_create(preset)", BOTH, typed={"name": "Zed"}, theirs={"name": "Yan"}),
    Case("season_settings", "season_settings", TOLD, typed={"name": "Zed"}, theirs={"name": "Yan"}),
    Case("next_season", "next_season", REFUSED, typed={"name": "Zed"}),
    Case("archive_season", "season_settings", NOTHING),
    Case("delete_season", "season_settings(new)", REFUSED),
    Case(
        "season_rules",
        "season_rules",
        TOLD,
        typed={"handicap_percent": "71", "from_week": "start"},
        theirs={"handicap_basis": "200", "from_week": "start"},
    ),
    # Teams and bowlers
    Case("paste_rosters", "paste_rosters", REFUSED, "add", first=lambda tab: tab.submit(text=_PASTED)),
    Case("edit_team", "edit_team", TOLD, typed={"name": "Zed"}, theirs={"carried_won": "9"}),
    Case("remove_team", "edit_team", TOLD),
    Case("reinstate_team", _once(_withdraw, "edit_team"), TOLD),
    Case("add_bowler", "add_bowler", BOTH, typed={"name": "Zed"}, theirs={"name": "Yan"}),
    Case("edit_bowler", _bowler(_own_bowler), TOLD, "save", {"division": "Zed"}, {"entering_average": "99"}),
    Case(
        "edit_bowler",
        _bowler(_substitute),
        REFUSED,
        "identify",
        lambda league, tab: {"player": league.player.pk},
    ),
    Case("team_divisions", "team_divisions", TOLD, None, _division("Zed"), _division("Yan")),
    Case("season_privacy", "season_privacy", NOTHING, "juniors"),
    Case("season_privacy", "season_privacy", TOLD, "erase", lambda league, tab: {"player": league.player.pk}),
    Case("move_bowler_up", "edit_team", NOTHING),
    Case("remove_bowler", _bowler(_substitute), REFUSED),
    Case(
        "confirm_substitute",
        _week(3),
        TOLD,
        typed={"entering_average": "141"},
        theirs={"entering_average": "99"},
    ),
    # The schedule
    Case("generate_schedule", "generate_schedule", TOLD, typed={"weeks": "17"}, theirs={"weeks": "9"}),
    Case("edit_schedule", "edit_schedule", BOTH, typed={"date": "2027-01-12"}, theirs={"date": "2027-01-05"}),
    Case("edit_week", _edit_week(4), TOLD, "week", {"date": "2027-01-05"}, {"date": "2027-01-12"}),
    Case("edit_week", _edit_week(3), TOLD, "pairings", {"lane0": "41"}, {"lane0": "21"}),
    Case("edit_week", _edit_week(4), REFUSED, "remove"),
    Case("edit_week", _edit_week(4), TOLD, "terms", {"points_factor": "1.25"}, {"games": "2"}),
    Case("set_position_round", _edit_week(4), TOLD),
    Case("call_off", _week(4), TOLD, "move"),
    Case("call_off", _week(3), TOLD, "postpone"),
    # Nights
    Case("recap_grid", "recap_grid", REFUSED, typed=_first_box("141"), theirs=_first_box("99")),
    Case("match_settings", "match_settings(open)", TOLD, "date", {"date": "2026-09-25"}, {"postponed": "on"}),
    Case("match_settings", "match_settings(open)", NOTHING, "forfeit"),
    Case("match_settings", "match_settings", TOLD, "handicap", {"handicap": "141"}, {"handicap": "9"}),
    Case("match_settings", "match_settings", TOLD, "points", {"points": "1.25"}, {"points": "2.5"}),
    Case("close_match", "match_settings", NOTHING, "reopen"),
    Case("close_match", "match_settings(open)", NOTHING, typed={"anyway": "on"}),
    Case("who_is_out", _once(_night_to_come, "who_is_out"), NOTHING, "out", role="bowler"),
    Case("who_is_out", _once(open_place, "who_is_out"), NOTHING, "back", role="bowler"),
    Case("who_is_out", _once(open_place, "who_is_out"), REFUSED, "name", _naming, {"new_name": "Zed"}),
    Case("open_place", _once(open_place, lambda league: league.prepared), NOTHING, "accept", role="stranger"),
    Case("close_week", _week(2), TOLD, "reopen"),
    Case("close_week", _week(3), TOLD, typed={"unfinished": "postpone"}, theirs={"unfinished": "close"}),
    Case("revoke_side_link", "match_settings(open)", TOLD),
    Case("revert_change", "season_changes", REFUSED),
    Case("match_extras", "match_extras", REFUSED, "add", {"new_name": "Zed", "game1": "141"}),
    Case("match_extras", _once(_extra, "match_extras"), TOLD, None, _extra_game("141"), _extra_game("99")),
    # Playoffs and the season's end
    Case("manage_playoffs", "manage_playoffs", TOLD, "plan", {"teams": "3"}, {"teams": "2"}),
    Case("manage_playoffs", _once(_plan, "manage_playoffs"), TOLD, "seeds"),
    Case("manage_playoffs", _once(_plan, "manage_playoffs"), TOLD, "remove"),
    Case("manage_playoffs", _once(_seed, "manage_playoffs"), TOLD, "unseed"),
    Case("manage_playoffs", "manage_playoffs(played-off)", TOLD, "tie", _tie_winner(0), _tie_winner(1)),
    Case("manage_playoffs", _once(_break_the_tie, "manage_playoffs(played-off)"), TOLD, "clear"),
    Case("finish_season", "finish_season", NOTHING),
    Case("archive_season", "finish_season", NOTHING, "finish"),
    # Setting up and selling side action
    Case("pot_setup", "pot_setup", REFUSED, "add", {"presets": "doubles"}),
    Case("pot_setup", "pot_setup(pot)", TOLD, "save", {"fee": "12.25"}, {"fee": "11"}),
    Case("pot_setup", _sold_pot, REFUSED, "remove"),
    Case(
        "pot_sell",
        _selling(4, to_bowler=True),
        REFUSED,
        "set",
        {"wanted-brackets": 7},
        {"wanted-brackets": 4},
    ),
    Case("pot_sell", "pot_sell(bowler)", REFUSED, "paid"),
    Case("pot_sell", "pot_sell", TOLD, "close"),
    Case("pot_sell", _selling(2), TOLD, "reopen"),
    # The books
    Case("invite_to_duty", "league_settings", BOTH),
    Case("remove_from_duty", "league_settings", REFUSED),
    Case("fees", "fees", TOLD, None, {"lineage": "12.25"}, {"lineage": "11"}),
    Case("fees", "fees(none)", TOLD, None, {"lineage": "12.25"}, {"lineage": "11"}),
    Case("fees", _once(lambda league: start_books(league.played_off), "fees(none)"), NOTHING, "stop"),
    Case("prize_list", "prize_list", TOLD, None, {"place1": "12.25"}, {"place1": "11"}),
    Case("collect_team", "collect_team", REFUSED, "tapped", **_TREASURER),
    Case("collect_team", "collect_team", REFUSED, "other", {"amount": "5"}, {"amount": "6"}, **_TREASURER),
    Case("collect_team", "collect_team", REFUSED, "undo", **_TREASURER),
    Case("collect", "collect", REFUSED, **_TREASURER),
    Case("ledger", "ledger", REFUSED, typed={"kind": "income", "amount": "5"}, **_TREASURER),
    Case(
        "ledger", "ledger", BOTH, None, {"kind": "income", "amount": "5"}, {"kind": "income", "amount": "6"}
    ),
    Case("reverse_line", "reverse_line", REFUSED, typed={"why": "Zed"}, **_TREASURER),
    Case("payout", "payout", REFUSED, "tapped", **_TREASURER),
    Case("statement", "statement", BOTH, typed={"address": "a@zed.org"}, role="bowler"),
    Case("statement", "statement", REFUSED, "write_off", **_TREASURER),
    # Paying for the side action
    Case("pot_pay", "pot_pay", REFUSED, "fees", **_TREASURER),
    Case("pot_pay", "pot_pay", REFUSED, "tapped", **_TREASURER),
    Case("pot_pay", "pot_pay", REFUSED, "take", {"amount": "1"}, {"amount": "2"}, **_TREASURER),
    Case("pot_pay", "pot_pay", REFUSED, "undo", **_TREASURER),
    Case("pot_pay", "pot_pay", REFUSED, "house_out", {"amount": "1"}, {"amount": "2"}, **_TREASURER),
    Case("pot_reverse", "pot_reverse", REFUSED, typed={"why": "Zed"}, **_TREASURER),
    # Reports and mail
    Case("association", "association", TOLD, "save", {"centre": "Zed"}, {"centre": "Yan"}),
    Case("association", "association", TOLD, "number", _a_number("Zed-1"), _a_number("Yan-2")),
    Case("report_settings", "report_settings", TOLD, "save", {"message": "Zed"}, {"hour": "5"}),
    Case(
        "report_settings",
        "report_settings",
        BOTH,
        "add",
        {"addresses": "a@zed.org"},
        {"addresses": "b@zed.org"},
    ),
    Case("report_settings", "report_settings", NOTHING, "remove"),
    Case("report_settings", "report_settings", NOTHING, "publish"),
    Case("report_settings", "report_settings", TOLD, "resend"),
    Case("report_settings", _once(_failed_mail, "report_settings"), NOTHING, "retry"),
    Case("trial_mail", "trial_mail", BOTH, None, {"address": "a@zed.org"}, {"address": "b@zed.org"}),
    Case(
        "site_settings",
        "site_settings",
        TOLD,
        None,
        {"time_zone": "Europe/Oslo"},
        {"time_zone": "Europe/Rome"},
        role="administrator",
    ),
    Case("unsubscribe", "unsubscribe", NOTHING, role="stranger"),
    # Notices, contacts and mail to bowlers
    Case("season_notices", "season_notices", REFUSED, "save", {"text": "Zed", "mail": "on"}),
    Case("season_notices", _once(_notice, _edit_notice), TOLD, "save", {"text": "Zed"}, {"text": "Yan"}),
    Case("season_notices", _once(_notice, "season_notices"), REFUSED, "take_down"),
    Case("season_people", "season_people(team)", REFUSED, "save", _phone("555 0100"), _phone("555 0199")),
    Case("season_people", "season_people(team)", TOLD, "save", _captain(0), _captain(1)),
    Case("paste_contacts", "paste_contacts", NOTHING, "save", first=_paste_contact),
    Case("season_mail", "season_mail", TOLD, "own_link"),
    Case("season_mail", "season_mail", NOTHING, "reports"),
    Case("own_links", "own_links(bowler)", TOLD, "replace"),
    Case("my_page", "my_page", REFUSED, "save", {"phone": "555 0100"}, {"phone": "555 0199"}, role="bowler"),
    Case("stop_mail", "stop_mail", NOTHING, role="stranger"),
    # Setting up a tournament
    Case(
        "tournament_create",
        "tournament_create",
        BOTH,
        typed={"name": "Zed", "text": "Zed Young, 150"},
        theirs={"name": "Yan"},
    ),
    Case("tournament_manage", "tournament_manage", BOTH, typed={"name": "Zed"}, theirs={"name": "Yan"}),
    Case("tournament_settings", "tournament_settings", TOLD, "details", {"centre": "Zed"}, {"name": "Yan"}),
    Case(
        "tournament_settings",
        "tournament_settings",
        TOLD,
        "handicap",
        {"handicap_basis": "210"},
        {"handicap_percent": "80"},
    ),
    Case("tournament_settings", "tournament_settings", BOTH, "invite"),
    Case("tournament_settings", "tournament_settings", NOTHING, "archive"),
    Case("tournament_changes", _once(_rename_event, "tournament_changes"), REFUSED, "change"),
    Case("event_setup", "event_setup", TOLD, "save", {"lineage": "12.25"}, {"name": "Yan"}),
    Case("event_setup", "event_setup(squad)", REFUSED, "save"),
    # A tournament's entries
    Case("tournament_entries", "tournament_entries", BOTH, None, {"name0": "Zed"}, {"name0": "Yan"}),
    Case(
        "paste_entries",
        "paste_entries",
        NOTHING,
        "enter",
        first=lambda tab: tab.submit("check", text="Zed Quill 150"),
    ),
    Case("entry_divisions", "entry_divisions", TOLD, None, {"division0": "Open"}, {"division0": "All"}),
    Case("edit_entry", "edit_entry", TOLD, "save", {"division": "Gold"}, {"division": "Silver"}),
    Case("edit_entry", "edit_entry", NOTHING, "swap", {"joining": "Zed"}, {"joining": "Yan"}),
    Case("edit_entry", "edit_entry", TOLD, "withdraw"),
    Case("edit_entry", "edit_entry", REFUSED, "remove"),
    Case("edit_entrant", "edit_entrant", TOLD, "save", {"division": "Gold"}, {"division": "Silver"}),
    Case("entry_requests", "entry_requests", TOLD, "close"),
    Case("entry_requests", "entry_requests", TOLD, "replace"),
    Case("entry_request", "entry_request", REFUSED, "decide"),
    Case("entry_request", "entry_request", REFUSED, "decline"),
    Case("tournament_enter", "tournament_enter", BOTH, None, _entering("Zed"), _entering("Yan")),
    Case("enter_by_link", "enter_by_link", BOTH, None, _entering("Zed"), _entering("Yan"), role="stranger"),
    # Its lanes
    Case("event_lanes", "event_lanes", NOTHING, "in-order"),
    Case("stage_sheet", "event_stage", NOTHING),
    Case("lane_totals_enter", "lane_totals", ASKED, "score", _first_empty_box("141"), _first_empty_box("99")),
    # Its scores and stages
    Case("event_scores", "event_scores", REFUSED, "save", _first_box("141"), _first_box("99")),
    Case("event_scores", "event_scores", NOTHING, "close"),
    Case("event_stage", "event_stage", REFUSED, "save", _first_box("141"), _first_box("99")),
    Case("event_score_file", "event_score_file", BOTH, typed={"pasted": "Name,Game 1\nZed,150"}),
    # Its side action
    Case(
        "tournament_pot_setup",
        "tournament_pot_setup",
        TOLD,
        "add",
        {"events": "singles", "presets": "scratch"},
    ),
    Case("tournament_pot_setup", "tournament_pot_setup(pot)", TOLD, "save", {"fee": "4"}, {"fee": "3"}),
    Case("tournament_pot_sell", "tournament_pot_sell", TOLD, "close"),
    # Its money
    Case("tournament_check_in", "tournament_check_in", REFUSED, "take"),
    Case("tournament_check_in", "tournament_check_in(bowler)", NOTHING, "in"),
    Case("tournament_check_in", "tournament_check_in(bowler)", REFUSED, "team"),
    Case("tournament_check_in", "tournament_check_in(bowler)", REFUSED, "part", {"amount": "1"}),
    Case("tournament_check_in", "tournament_check_in(bowler)", REFUSED, "undo"),
    Case("tournament_payout", "tournament_payout", REFUSED, "fees"),
    Case("tournament_payout", "tournament_payout(everyone)", REFUSED, "settle"),
    Case("tournament_payout", "tournament_payout(everyone)", REFUSED, "take", {"amount": "1"}),
    Case("tournament_prizes", "tournament_prizes", TOLD, "save", {"prizes": "30"}, {"prizes": "20"}),
    Case("tournament_ledger", "tournament_ledger", REFUSED, typed={"amount": "7"}),
    Case("tournament_reverse", "tournament_reverse", REFUSED, typed={"why": "Zed"}),
    # Its file
    Case("tournament_import", "tournament_import", BOTH, typed=_tournament_file),
    # Imports
    Case("import_scores", "import_scores", BOTH, "import", _scores, **_ADMIN),
    Case("import_preview", "import_preview", REFUSED, "import", _replacing, role="uploader"),
    Case("upload_season_file", "import_scores", BOTH, None, _season_file, **_ADMIN),
    Case("season_file_preview", "season_file_preview", REFUSED, "import", role="uploader"),
    Case("move_check", "move_check(moving)", REFUSED, typed={"is_seen": "on"}),
    Case("undo_import", _once(_import, "import_scores"), REFUSED),
    # The admin
    Case(
        "admin:leagues_team_change",
        "admin:leagues_team_change",
        TOLD,
        typed={"name": "Zed"},
        theirs={"name": "Yan"},
    ),
    Case(
        "admin:leagues_player_change",
        "admin:leagues_player_change",
        TOLD,
        typed={"name": "Zed"},
        theirs={"name": "Yan"},
    ),
    Case(
        "admin:leagues_game_change",
        "admin:leagues_game_change",
        TOLD,
        typed={"score": "141", "reason": "Misread"},
        theirs={"score": "99", "reason": "Misread"},
    ),
    Case("admin:leagues_player_merge", _merge_page, REFUSED),
    Case(
        "admin:leagues_season_changelist",
        "admin:leagues_season_changelist",
        NOTHING,
        "archive",
        _ticking(lambda league: league.season),
    ),
    Case(
        "admin:leagues_season_changelist",
        "admin:leagues_season_changelist",
        NOTHING,
        "publish",
        _ticking(lambda league: league.season),
    ),
    Case(
        "admin:leagues_report_changelist",
        "admin:leagues_report_changelist",
        TOLD,
        "resend",
        _ticking(lambda league: league.report),
    ),
]
