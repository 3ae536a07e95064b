"""What must hold of every reply, whoever asks for it."""

import io
import re
from zipfile import ZipFile

from django.template.defaultfilters import date as format_date

from tests.addresses import OWN_PAYMENT
from tests.books import RATE, USD
from tests.reporting import pdf_pages
from tests.sample_tournament import OTHERS_FEES_PAID, OWN_FEES_PAID, TOURNAMENT_NAME
from tests.site.league import (
    ASSOCIATION_NUMBER,
    BRACKET_FEE,
    BRACKET_PRIZE,
    JUNIORS_SURNAME,
    LEAGUE_NAME,
    OTHERS_FINE,
    PRACTICE_DAY,
)
from tests.site.pages import is_html
from tests.site.permissions import (
    ADMINISTRATOR,
    AT_TOURNAMENT,
    CASUAL_SCORERS,
    KEEPERS,
    MANAGERS,
    MATCH_SCORERS,
    MATCH_WATCHERS,
    MEMBERS,
    NOBODY,
    READERS,
    SELLERS,
    allows,
)

_POLICY = {
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


def secrets_of(league):
    """Each text that is not for everyone, and who may see it."""
    (watch_casual, watch_match), (score_casual, score_match) = league.links["watcher"], league.links["scorer"]
    return {
        LEAGUE_NAME: MATCH_WATCHERS,
        TOURNAMENT_NAME: AT_TOURNAMENT,
        league.season.slug: MATCH_WATCHERS,
        league.recipient.email: MANAGERS,
        league.contact.email: MANAGERS | {"bowler"},
        league.contact.phone: MANAGERS | {"bowler"},
        league.contact.secret: NOBODY,
        ASSOCIATION_NUMBER: MANAGERS,
        USD.plain(OWN_PAYMENT): KEEPERS | {"bowler"},
        USD.plain(OTHERS_FINE): KEEPERS,
        USD.plain(OWN_FEES_PAID): MANAGERS | {"bowler"},
        USD.plain(OTHERS_FEES_PAID): MANAGERS,
        USD.show(RATE.fee): KEEPERS | {"bowler"},
        USD.show(BRACKET_FEE): SELLERS | {"bowler"},
        USD.show(BRACKET_PRIZE): SELLERS | {"bowler"},
        format_date(PRACTICE_DAY, "j M Y"): ADMINISTRATOR | {"bowler"},
        PRACTICE_DAY.isoformat(): ADMINISTRATOR | {"bowler"},
        watch_casual.secret: CASUAL_SCORERS,
        score_casual.secret: CASUAL_SCORERS,
        watch_match.secret: MATCH_SCORERS,
        score_match.secret: MATCH_SCORERS,
        league.opponents_link.secret: MANAGERS,
        league.links["reader"][0].secret: MANAGERS,
        league.links["captain"][0].secret: MANAGERS,
        league.calendar_link.secret: READERS,
        league.sign_up_link.secret: MANAGERS,
        league.sign_up.bowlers[0]["email"]: MANAGERS,
        league.owner_link.secret: NOBODY,
        league.recipient.secret: NOBODY,
        league.invitation_path: NOBODY,
        league.reset_path: NOBODY,
    }


def words_of(content):
    """What someone who opens a reply can read in it."""
    if content.startswith(b"%PDF"):
        return "\n".join(pdf_pages(content))
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return content.decode(errors="replace")


def _may_see_juniors(role, address):
    """What is on show, or fetched by a calendar, is for outsiders whoever asks."""
    if any(part in address for part in ("/tv/", "/watch/", "/board/", ".ics")):
        return False
    if address.startswith("/tournaments/"):
        return role in AT_TOURNAMENT
    return role in MEMBERS or (role == "scorer" and address.startswith("/games/"))


def _lacks_help(address, text):
    """A TV has no masthead, and neither has a part of a page."""
    needs_help = 'class="masthead"' in text and not address.startswith(("/help/", "/offline/"))
    return needs_help and not re.search(r'<a href="/help/[\w/-]+#[\w-]+"\s+rel="help"', text)


def faults_in(response, page, league, role):
    content = response.getvalue()
    text = content.decode(errors="replace") + response.get("Location", "")
    if not _may_see_juniors(role, page.address) and JUNIORS_SURNAME.lower() in words_of(content).lower():
        yield "shows a junior's surname"
    if is_html(response) and response.content:
        if set(response.get("Content-Security-Policy", "").split("; ")) != _POLICY:
            yield "lacks the strict Content-Security-Policy"
        if "<injected" in text:
            yield "shows a user's text as markup"
        if response.status_code == 200 and _lacks_help(page.address, text):
            yield "links to no section of the manual: claim its route in a <!-- pages: … --> comment"
    yield from (f"has an inline {each}" for each in page.inline)
    if league.recipient.secret in page.address or league.contact.secret in page.address:
        return  # The recipient's own page names them and the league, and needs no token.
    if league.calendar_link.secret in page.address:
        return  # So does a private calendar, for whoever has its secret.
    if league.sign_up_link.secret in page.address:
        text = text.replace(LEAGUE_NAME, "")  # The sign-up form says whose it is, and no more.
    if league.tournament.entry_link.secret in page.address:
        text = text.replace(TOURNAMENT_NAME, "")  # So does a tournament's entry form.
    for form in page.forms:
        if form.method == "POST" and form.buttons and "csrfmiddlewaretoken" not in form.values:
            yield f"has a form for {form.address} with no CSRF token"
    for secret, audience in secrets_of(league).items():
        if secret == LEAGUE_NAME and page.address == league.addresses["open_place"]:
            continue  # The mail that holds this link names the league too.
        is_news = secret in text and secret not in page.address
        if is_news and not allows(audience, role, is_public=league.league.is_public):
            yield f"shows {secret!r}"
