"""Every field, query string and number in a path, given something absurd, is answered without a 500."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import resolve, reverse

from leagues.hosting.queries import second_folder
from tests.addresses import route_of, routes
from tests.factories import PASSWORD
from tests.server import ROOT
from tests.site.league import SampleLeague, undone
from tests.site.pages import page_of
from tests.site.permissions import PERMISSIONS, allows
from tests.site.writes import dispute, open_place

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.database]

# Each database gets the values that it might choke on. Both get some that only Python might.
if connection.vendor == "postgresql":
    ODD_NUMBERS, IN_ADDRESSES = ("40000", "9" * 5000), ("1\0", "9" * 5000)
    ODD, ODD_CHOICES = ("²", "9" * 5000), ("1\0", "²")
    ODD_BY_KIND = {
        "date": ("0001-01-01", "9999-12-31"),
        "number": ("40000", "NaN"),
        "hidden": ("-1",),
        "text": ("1\0",),
    }
else:
    ODD_NUMBERS, IN_ADDRESSES = ("0", str(2**63)), ("", str(2**63), "²")
    ODD, ODD_CHOICES = ("", str(2**63), "²"), (str(2**63), "²")
    ODD_BY_KIND = {"text": ("\x1b", "-1"), "date": ("0001-01-01", "9999-12-31"), "number": ("NaN", "1e999")}
CHOICES = ("select", "radio", "checkbox", "submit")
CHECKED_BY_DJANGO = ("select", "radio", "checkbox", "number", "email")
ODD_FILES = (b"", b"\0" * 99, b"PK\3\4", b"9" * 5000)
# What to type into empty fields, so that one odd value at a time gets past the others' checks.
USUAL = {
    "password": PASSWORD,
    "username": "newcomer",
    "addresses": "new@example.org",
    "^name|reason|bowler_1": "Zed",
    "points$|handicap$": "1",
    "first_date": "2027-01-05",
}
TAKES_A_POST = {name.split("(")[0] for name, who in PERMISSIONS.items() if who["POST"]}
OF_TOURNAMENTS = {name for name, pattern, _ in routes() if pattern.startswith("tournaments/")}
# One piece of code reads each of these, on whatever page.
READ_ALIKE = re.compile(r"guard|previewed|initial-")
# A form this long is the rules, whose fields are read alike under every button and on every page.
MANY_FIELDS = 40
# Here the environment fixes mail, `serve` is not the server, and the site is in use.
NO_FORM_HERE = {"site_mail", "site_phones", "site_restore"}
TURNED_AWAY = (403, 404, 405)
PARTS = ("admin", "lanes", "standings+nights", "reports+exchange", "setup+others")


@pytest.fixture(autouse=True)
def _no_drives(monkeypatch):
    """Every button gets pressed, and none may put a backup on this computer's own drives."""
    for places in ("_SYNCED", "_MOUNTS", "_LETTERS"):
        monkeypatch.setattr(second_folder, places, ())


def shape(text):
    """The same for `box-1-2` and `box-2-1`, so that a grid's fields are tried once."""
    return re.sub(r"\d+", "#", text)


def scores_file(content=b"Date,Bowler,Score\n2026-09-08,Zed,150\n"):
    return SimpleUploadedFile("scores.csv", content)


class Visitor:
    def __init__(self, league, role):
        self.role = role
        self.client, self.faults, self.tried = league.client(role), [], set()

    def is_new(self, *key):
        known = key in self.tried
        self.tried.add(key)
        return not known

    def send(self, method, address, data=None, *, odd=""):
        with undone(self.client):
            if method == "POST":
                response = self.client.post(address, data)
            else:
                response = self.client.get(f"{urlsplit(address).path}?{urlencode(data)}" if data else address)
            response.getvalue()
        if response.status_code >= 500:
            error = response.exc_info and response.exc_info[1]
            self.faults.append(f"{method} {address[:80]} with {odd[:40]}: {error!r:.120}")
        return response

    def try_forms(self, address, response):
        """Those on this page, and on the previews that they lead to."""
        page = page_of(address, response)
        for form in page.forms:
            by_script = [
                (target, {})
                for target in page.script_targets
                if route_of(target) in TAKES_A_POST and form.method == "POST"
            ]
            for target, button in form.buttons + by_script:
                pressed = shape(urlencode(button)) if len(form.buttons) < 9 else tuple(button)
                if self.is_new(route_of(target), pressed, frozenset(map(shape, form.kinds))):
                    self._try_form(form, target, button)

    def _try_form(self, form, target, button):
        def filled():
            files = {name: scores_file() for name, kind in form.kinds.items() if kind == "file"}
            return {name: value or self._usual(name) for name, value in form.values.items()} | files | button

        for name, kind in (form.kinds | dict.fromkeys(button, "submit")).items():
            if alike := READ_ALIKE.match(name):
                key = (alike[0], form.kinds.get(name.removeprefix("initial-")))
            elif len(form.kinds) > MANY_FIELDS:
                key = ("rules", shape(name))
            else:
                key = (route_of(target), shape(name), tuple(button))
            if name != "csrfmiddlewaretoken" and self.is_new(*key):
                values = [*(ODD_CHOICES if kind in CHOICES else ODD), *ODD_BY_KIND.get(kind, ())]
                values += map(scores_file, ODD_FILES) if kind == "file" else ()
                # The rules' fields of one kind are read alike, and so is a field under a second button.
                # Django checks those of a form's own kinds, so one of each stands for the form's others.
                is_checked = key[0] == "rules" or kind in CHECKED_BY_DJANGO
                group = (key[0], kind) if is_checked else (route_of(target), shape(name))
                # A tournament has so many fields that they take the values in turn.
                if not self.is_new(*group, "every value") or route_of(target) in OF_TOURNAMENTS:
                    values = [values[len(self.tried) % len(values)]]
                for value in values:
                    self.send(form.method, target, filled() | {name: value}, odd=f"{name}={value!r}")
        if form.method == "POST":
            self.send("POST", target, {name: scores_file() for name in form.kinds} | button, odd="files")
        plain = self.send(form.method, target, filled())
        if plain.status_code in TURNED_AWAY:
            self.faults.append(f"{form.method} {target} is turned away with no odd value, so none was tried")
        self.try_forms(target, plain)

    def _usual(self, name):
        if name == "text":
            return "Hooks: Zed 150, Yan"
        return next((value for words, value in USUAL.items() if re.search(words, name)), "")


def part_of(address):
    """Which run of `test_forms` tries this address."""
    view = resolve(urlsplit(address).path)
    subject = "admin" if view.namespace == "admin" else view.func.__module__.split(".")[1]
    return next((part for part in PARTS if subject in part.split("+")), PARTS[-1])


@pytest.mark.parametrize("part", PARTS)
def test_forms(part, smtp):
    league = SampleLeague(is_public=False)
    dispute(league)
    league.addresses["open_place"] = open_place(league)
    addresses = [address for address in league.addresses.values() if part_of(address) == part]
    visitors = [
        Visitor(league, role) for role in ("stranger", "secretary", "administrator", "captain", "bowler")
    ]
    visitors[0].client.get(league.invitation_path)
    visitors[0].client.get(league.reset_path)
    tried, read = set(), set()
    for visitor in visitors:
        visitor.tried = tried
        # Most pages have the same forms for all who can open them, but an administrator is offered more.
        for address in (
            addresses if visitor.role == "administrator" else [each for each in addresses if each not in read]
        ):
            response = visitor.send("GET", address)
            visitor.try_forms(address, response)
            if response.status_code == 200 and visitor.role != "stranger":
                read.add(address)
    faults = [fault for visitor in visitors for fault in visitor.faults]
    assert not faults, "\n".join(faults)
    to_try = TAKES_A_POST.intersection(map(route_of, addresses)) - {"admin:logout"} - NO_FORM_HERE
    assert to_try
    assert to_try <= {route for route, *_ in tried}


def test_query_strings():
    league = SampleLeague()
    visitor = Visitor(league, "administrator")
    source = "".join(path.read_text("utf-8") for path in (ROOT / "leagues").rglob("*.py"))
    names = {*re.findall(r'GET(?:\.get\w*\(|\[)"(\w+)"', source), "p", "o", "next", "_popup", "_to_field"}
    for name, address in league.addresses.items():
        if not PERMISSIONS[name]["GET"]:
            continue
        own = dict(parse_qsl(urlsplit(address).query))
        for value in IN_ADDRESSES if visitor.is_new(route_of(address)) else ():
            visitor.send("GET", address, dict.fromkeys(names, value) | own, odd=repr(value))
        plain = visitor.send("GET", address)
        if allows(PERMISSIONS[name]["GET"], "administrator", is_public=True):
            assert plain.status_code < 400, name
        for link in (address, *(link for _, link in page_of(address, plain).links)):
            query = {} if settings.STATIC_URL in link else dict(parse_qsl(urlsplit(link).query))
            for key in (key for key in query if visitor.is_new(route_of(link), key)):
                for value in IN_ADDRESSES:
                    visitor.send("GET", link, query | {key: value}, odd=f"{key}={value!r}")
    assert not visitor.faults, "\n".join(visitor.faults)


def test_paths():
    league = SampleLeague()
    visitor = Visitor(league, "administrator")
    visitor.client.get(reverse("open_link", args=[league.links["captain"][0].secret]))
    words = (league.season.slug, league.league.slug, league.casual.key, league.recipient.secret)
    for name, address in league.addresses.items():
        method = "POST" if PERMISSIONS[name]["POST"] and not PERMISSIONS[name]["GET"] else "GET"
        for part in re.finditer(rf"(?<=/)(\d+|{'|'.join(words)})(?=[/.])", address):
            for value in ODD_NUMBERS if part[0].isdigit() else ("%00", "x" * 5000):
                visitor.send(method, address[: part.start()] + value + address[part.end() :])
        # So an odd part was turned away for being odd.
        if allows(PERMISSIONS[name][method], "administrator", is_public=True):
            assert visitor.send(method, address).status_code not in TURNED_AWAY, name
    assert not visitor.faults, "\n".join(visitor.faults)
