"""The manual as the site serves it. tests/site/safety.py holds that every page links into it."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders

from leagues.help.queries.files import CONTENTS, address_of, explained_routes, manual_files
from leagues.help.queries.pages import page_at
from leagues.help.queries.search import search_manual
from tests.addresses import routes
from tests.pictures.camera import PICTURES
from tests.site.pages import Page

FILES = [CONTENTS, *manual_files().values()]
pytestmark = pytest.mark.django_db


def test_every_link_leads_to_a_page_or_a_section():
    sections = [section.address for file in FILES for section in page_at(file).sections]
    assert [address for address, count in Counter(sections).items() if count > 1] == []
    links = {link for file in FILES for link in re.findall(r'href="(?!https:|#)(.*?)"', page_at(file).html)}
    targets = links | {address for _, address in explained_routes()}
    assert targets - {*sections, *map(address_of, FILES)} == set()


def test_the_contents_list_every_page():
    listed = {link for _, link in Page("/help/", page_at(CONTENTS).html).links}
    assert listed >= set(map(address_of, manual_files().values()))


def test_every_picture_is_ours_and_is_shown_and_described():
    html = "".join(page_at(file).html for file in FILES)
    shown = {
        urlsplit(source).path.removeprefix("/static/") for source in re.findall(r'<img src="(.*?)"', html)
    }
    assert [each for each in shown if not finders.find(each)] == []
    assert 'alt=""' not in html
    assert html.count("<img ") == len(re.findall(r'<img [^>]*width="\d+" height="\d+"', html))
    readme = (CONTENTS.parent.parent / "README.md").read_text("utf-8")
    names = [f"pictures/{each.name}" for each in PICTURES.iterdir()]
    assert [name for name in names if name not in shown and name not in readme] == []


def test_a_section_explains_only_routes_that_exist_and_no_other_does():
    claimed = Counter(route for route, _ in explained_routes())
    assert claimed.keys() - {name for name, _, _ in routes()} == {"admin:"}
    assert [route for route, count in claimed.items() if count > 1] == []


def test_a_page_is_served_without_its_comments(client):
    page = client.get("/help/guides/league-night/").text
    assert ("<h1 id=" in page, "pages:" in page) == (True, False)
    assert client.get("/help/../README/").status_code == client.get("/help/nothing/").status_code == 404


@pytest.mark.parametrize(
    ("typed", "page"),
    [
        ("How do I close a week?", "guides/league-night"),
        ("GMAIL password", "guides/mail"),
        ("selling brackets", "guides/side-action"),
        ("restore a backup xyzzy", "backup"),
        ("blind score", "rules/#absent"),
        ("center", "guides/treasurers-night"),
        ("e-mail the standings", "guides/league-night/#the-standings-go-out"),
        ("lane fees", "guides/treasurers-night"),
        ("log in", "accounts/#signing-in"),
        ("makeup", "rules/#pre-bowls"),
        ("sub", "substitutes/"),
        ("a team dropped out", "league-setup/#add-change-or-remove-a-team"),
    ],
)
def test_a_search_finds_the_section_early(typed, page):
    assert any(f"/{page}" in hit.section.address for hit in search_manual(typed)[:3])


def test_a_search_that_finds_nothing_says_so_and_keeps_its_words_as_text(client):
    page = client.get("/help/", {"q": '"><xyzzy>'}).text
    assert ("has nothing on that" in page, "<xyzzy>" in page) == (True, False)
