"""Store a small league and tournament with the code in this checkout, for every later release to open.

Run `python -m tests.releases.make tests/releases/VERSION` at a release's commit, and add the folder.
It needs PostgreSQL. It uses the site as people do, through its commands and pages. The data is made up.
"""

import gzip
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import django

from tests.postgres import Postgres
from tests.releases import surface
from tests.releases.tournament import SLUG as TOURNAMENT_SLUG
from tests.releases.tournament import TOURNAMENT, tournament_file
from tests.releases.visitor import Visitor
from tests.server import ROOT, Server
from tests.stored import column, sql

SLUG = "owls-2026"
SEASON = f"/seasons/{SLUG}/"
WEEK_3 = """Date,Bowler,Team,Game 1,Game 2
2026-09-22,Ann,1,161,143
2026-09-22,Ivy Newcomer,1,118,131
2026-09-22,Cat,2,177,a150
2026-09-22,Dev,2,190,201
"""
PRACTICE = "Date,Bowler,Frames\n2026-08-30,Ann,X 7/ 9- X -8 8/ F6 X X X81\n"
NOTICE = "The banquet is on the ninth of May."


def season_file():
    def side(team, *positions, **more):
        lineup = [{"bowler": bowler, "games": games} for bowler, *games in positions]
        return {"team": team, **({"lineup": lineup} if lineup else {}), **more}

    def week(number, date, *sides, **more):
        return {"number": number, "date": date, "matches": [{"lane": 3, "sides": sides}], **more}

    with_pins = {"score": "X " * 9 + "81", "leaves": [*[[]] * 9, [7, 10], [7]]}
    late = {"score": 96, "first_frame": 4}
    entries = {"ann": 1, "cat": 1, "zoë": 1}
    pot = {"key": "high", "name": "High game", "kind": "high", "fee": "2.00", "prizes": ["100%"]}
    stake = {"date": "2026-09-15", "week": 2, "kind": "payment", "bowler": "ann", "amount": "2.00"}
    averages = {"Ann": 150, "Ben": 170, "Cat": 160, "Dev": None, "Zoë": 140}
    return {
        "format": "bowling-season",
        "version": 1,
        "league": "Night Owls",
        "season": "Autumn 2026",
        "slug": SLUG,
        "league_settings": {"slug": "owls", "public": False, "time_zone": "America/Chicago"},
        "report_message": "Bring your dues.",
        "award_minimum_games": 2,
        "side_action_books": {"usual_pots": [pot], "ledger": [stake]},
        "rules": {"team_size": 2, "games_per_night": 2, "individual_game_points": 0.5},
        "bowlers": [
            {"id": name.lower(), "name": name, "entering_average": average, "division": "Open"}
            for name, average in averages.items()
        ],
        "teams": [
            {"number": 1, "name": "Pin Pals", "roster": ["ann", "ben"], "carried_won": 1.5},
            {"number": 2, "name": "Alley Cats", "roster": ["cat", "dev"]},
        ],
        "weeks": [
            week(
                1,
                "2026-09-08",
                side(1, ("ann", with_pins, 140), ("ben", "absent", "absent")),
                side(2, ("cat", 155, "9/ S72 X F8 -- 63 X X 7/ 9/5"), ("dev", late, 180)),
            ),
            week(
                2,
                "2026-09-15",
                side(1, ("ann", 151, 162), ("zoë", 133, 148)),
                side(2, ("cat", 149, 171), (None, "vacant", "vacant")),
                side_action=[pot | {"entries": entries}],
            ),
            week(3, "2026-09-22", side(1), side(2, ("cat", 100, None), ("dev", None, None)), segment=2),
            week(4, "2026-09-29", side(1), side(2), segment=2),
            week(5, "2026-10-06", side(1), side(2), segment=2),
        ],
    }


def standings(site):
    return json.loads(site.manage("standings", SLUG, "--format=json").stdout)


def match_of(site, week):
    join = "leagues_match JOIN leagues_week ON week_id = leagues_week.id"
    return column(site, f"SELECT leagues_match.id FROM {join} WHERE number = {week}")[0]


def manage_file(site, command, text, *options):
    (site.folder / "scores.csv").write_text(text, "utf-8")
    return site.manage(command, "scores.csv", *options).stdout


def add_people(site, admin):
    """Returns the secretary and the links that are still unused."""
    ann, ben = column(site, "SELECT id FROM leagues_player WHERE name IN ('Ann', 'Ben') ORDER BY name")
    invitation = admin.open("/leagues/owls/settings/").submit(to="/invite/").links()[0]
    secretary = Visitor(site.url).join(invitation, "sam")
    Visitor(site.url).join(secretary.open(f"/bowlers/{ann}/invite/", {}).links()[0], "ann")
    secretary.open(f"{SEASON}reports/settings/").submit(addresses="reader@example.org")
    return secretary, {
        "invitation": secretary.open(f"/bowlers/{ben}/invite/", {}).links()[0],
        "reset": re.search(r"/link/\S+", site.manage("reset_link", "ann").stdout)[0],
        "league": secretary.open("/leagues/owls/settings/").submit(to="/link/").links()[0],
        "unsubscribe": f"/link/unsubscribe/{column(site, 'SELECT secret FROM leagues_recipient')[0]}/",
    }


def bowl_casually(site):
    """One finished game, and a second under way."""
    friends = Visitor(site.url).start("Maya")
    for key in ("x", "left:7,10", "left:7", "f", "/", *"x" * 9, "next", "left:4"):
        assert friends.press(key) == 200, key
    return friends


def make_decisions(site, secretary):
    """One of each kind that the log can revert. Returns their ids, the latest first."""
    secretary.open(f"{SEASON}rules/").submit(handicap_max="60").confirm("Voted in")
    settings = f"/matches/{match_of(site, 5)}/settings/"
    secretary.open(settings).submit(button="date", date="2026-10-02")
    for _ in ("recorded", "taken back"):
        secretary.open(settings).submit(button="forfeit")
    settings = f"/matches/{match_of(site, 2)}/settings/"
    secretary.open(settings).submit(button="handicap", handicap="41").confirm("Rerated")
    secretary.open(settings).submit(button="points", points="2.5").confirm("Lane breakdown")
    kinds = ("rules", "date", "forfeit", "handicap", "points")
    return column(site, f"SELECT id FROM leagues_change WHERE action IN {kinds} ORDER BY id DESC")


def run_the_league(site, secretary):
    """Returns what a later release needs to take the changes back."""
    decisions = make_decisions(site, secretary)
    for week in (1, 2):
        secretary.open(f"{SEASON}weeks/{week}/").submit(to="/close/")
    site.manage("standings_report", "--week=2")

    before_import = standings(site)
    number = manage_file(site, "import_scores", WEEK_3, "--season", SLUG, "--on-conflict=replace").split()[-1]
    before_correction = standings(site)
    secretary.open(f"/matches/{match_of(site, 1)}/scores/")
    box = re.search(r'name="(box-\d+-1-2)"', secretary.text)[1]
    secretary.submit(**{box: "240"}).confirm("Misread the recap")
    [change] = column(site, "SELECT id FROM leagues_change WHERE reason = 'Misread the recap'")
    return {
        "decisions": decisions,
        "import": {"number": number, "standings_before": before_import},
        "correction": {"id": change, "standings_before": before_correction},
    }


def keep_books(secretary):
    money = f"{SEASON}money/"
    secretary.open(f"{money}fees/").submit(lineage="12", prize="7.50", absent_fee="5")
    secretary.open(f"{money}fees/").submit(secretary="0.50", week="4")
    secretary.open(f"{money}prizes/").submit(**{"place1": "12.5%", "award1": "high_game", "award1-1": "10"})
    for amount in ("15", "19.50"):
        secretary.open(f"{money}collect/1/teams/1/").submit(amount=amount)
    secretary.open(f"{money}ledger/1/reverse/").submit(why="Miscounted")


def reach_the_bowlers(secretary):
    """Returns the sign-up link."""
    manage = f"{SEASON}manage/"
    secretary.open(f"{manage}notices/").submit(text=NOTICE, until="2100-01-01")
    return secretary.open(f"{manage}sign-ups/").submit(button="open").links()[0]


def addresses(site, casual):
    under_season = "schedule/ weeks/1/ teams/1/ stats/ reports/ reports/2/1/ reports/2/1.pdf reports/2/1.csv"
    downloads = "standings.json standings.csv scores.csv scores.xlsx season.json"
    under_tournament = " events/baker/ all-events/ tv/ results/ results.pdf results.csv"
    return [
        *("/", "/board/", "/leagues/", "/healthz", "/leagues/owls/", "/leagues/owls/history/"),
        *(casual + page for page in ("", "watch/", "tv/", "download/")),
        *(SEASON + page for page in ("", "?week=1", *under_season.split())),
        *(f"{SEASON}downloads/{name}" for name in downloads.split()),
        *(f"{SEASON}money/{name}.{kind}" for name in ("ledger", "balances") for kind in ("csv", "xlsx")),
        *(SEASON + page for page in ("bowlers/", "side-action/2/", "side-action/2/wall.pdf")),
        *(TOURNAMENT + page for page in under_tournament.split(" ")),
        *("/tournaments/", "/help/", "/site/settings/"),
        f"/matches/{match_of(site, 1)}/",
        f"/bowlers/{column(site, 'SELECT min(player_id) FROM leagues_registration')[0]}/",
    ]


def use_the_site(site, out):
    admin = Visitor(site.url).join(re.search(r"/link/\S+", site.log)[0], "admin")
    manage_file(site, "import_season", json.dumps(season_file()))
    practice = manage_file(site, "import_scores", PRACTICE).split()[-1]
    secretary, links = add_people(site, admin)
    changes = run_the_league(site, secretary)
    site.manage("standings_report")
    keep_books(secretary)
    links["sign_up"] = reach_the_bowlers(secretary)
    manage_file(site, "import_tournament", json.dumps(tournament_file()))
    admin.open("/site/settings/").submit(time_zone="America/Chicago")

    friends = bowl_casually(site)
    links["watch"], links["casual"] = friends.open(f"{friends.path}share/").links()
    links["match"] = secretary.open(f"/matches/{match_of(site, 4)}/settings/").links()[0]
    assert Visitor(site.url).open_link(links["match"]).press("left:2,8") == 200
    (out / "report.csv").write_bytes(secretary.open(f"{SEASON}reports/3/1.csv").text.encode())
    return changes | {
        "practice_import": practice,
        "links": links,
        "cookies": {"secretary": secretary.cookies, "friends": friends.cookies},
        "casual": friends.path,
        "addresses": addresses(site, friends.path),
    }


def keep_files(site, out):
    # Links and sign-ins must outlive the release.
    sql(site, "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
    for table in ("leagues_invitation", "leagues_resetlink"):
        sql(site, f"UPDATE {table} SET expires_at = '2999-01-01 00:00:00'")
    site.manage("backup", "--out", out / "backup-sqlite.zip")
    for kind in ("csv", "xlsx"):
        site.manage("export_scores", "--format", kind, "--out", out / f"scores.{kind}")
    texts = {
        "season.json": site.manage("export_season", SLUG).stdout,
        "standings.json": site.manage("standings", SLUG, "--format=json").stdout,
        "standings.csv": site.manage("standings", SLUG, "--format=csv").stdout,
        **{
            f"treasury.{kind}": site.manage("treasury", SLUG, f"--format={kind}").stdout
            for kind in ("json", "csv")
        },
        "side-action.json": site.manage("side_action", SLUG, "--week=2", "--format=json").stdout,
        "tournament.json": site.manage("export_tournament", TOURNAMENT_SLUG).stdout,
        "results.json": site.manage("tournament", TOURNAMENT_SLUG, "--format=json").stdout,
        "report.json": column(site, "SELECT content FROM leagues_report WHERE week = 3")[0] + "\n",
        "games.txt": (ROOT / "input.txt").read_text("utf-8"),
        "games.json": site.manage("score_file", ROOT / "input.txt", "--format=json").stdout,
        "games.csv": site.manage("score_file", ROOT / "input.txt", "--format=csv").stdout,
    }
    for name, text in texts.items():
        (out / name).write_text(text, "utf-8")
    sql(site, "PRAGMA wal_checkpoint(TRUNCATE)")
    (out / "bowling.sqlite3.gz").write_bytes(gzip.compress((site.data_dir / "bowling.sqlite3").read_bytes()))


def make(out, scratch):
    """Fill the new folder `out`."""
    out.mkdir(parents=True)
    with Server(scratch / "sqlite") as site:
        facts = use_the_site(site, out)
    keep_files(site, out)
    with Postgres() as postgres:
        moved = Server(scratch / "postgresql", database_url=postgres.new_database())
        moved.manage("restore", out / "backup-sqlite.zip")
        moved.manage("backup", "--out", out / "backup-postgresql.zip")
    offered = {
        "python": surface.python_names(),
        "commands": surface.commands(),
        "settings": surface.settings(),
    }
    for backup in out.glob("*.zip"):
        backup.chmod(0o644)
    for name, content in {"site.json": facts, "interface.json": offered}.items():
        (out / name).write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder:
        make(Path(sys.argv[1]).resolve(), Path(folder))
