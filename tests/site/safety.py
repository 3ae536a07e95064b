"""What must hold of every reply, whoever asks for it."""

from django.template.defaultfilters import date as format_date

from tests.addresses import OWN_PAYMENT
from tests.books import RATE, USD
from tests.site.league import ASSOCIATION_NUMBER, LEAGUE_NAME, OTHERS_FINE, PRACTICE_DAY
from tests.site.pages import is_html
from tests.site.permissions import (
    ADMINISTRATOR,
    CASUAL_SCORERS,
    KEEPERS,
    MANAGERS,
    MATCH_SCORERS,
    MATCH_WATCHERS,
    NOBODY,
    READERS,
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
        league.season.slug: MATCH_WATCHERS,
        league.recipient.email: MANAGERS,
        ASSOCIATION_NUMBER: MANAGERS,
        USD.plain(OWN_PAYMENT): KEEPERS | {"bowler"},
        USD.plain(OTHERS_FINE): KEEPERS,
        USD.show(RATE.fee): KEEPERS | {"bowler"},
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
        league.owner_link.secret: NOBODY,
        league.recipient.secret: NOBODY,
        league.invitation_path: NOBODY,
        league.reset_path: NOBODY,
    }


def faults_in(response, page, league, role):
    text = response.getvalue().decode(errors="replace") + response.get("Location", "")
    if is_html(response) and response.content:
        if set(response.get("Content-Security-Policy", "").split("; ")) != _POLICY:
            yield "lacks the strict Content-Security-Policy"
        if "<injected" in text:
            yield "shows a user's text as markup"
    yield from (f"has an inline {each}" for each in page.inline)
    if league.recipient.secret in page.address:
        return  # The recipient's own page names them and the league, and needs no token.
    if league.calendar_link.secret in page.address:
        return  # So does a private calendar, for whoever has its secret.
    for form in page.forms:
        if form.method == "POST" and form.buttons and "csrfmiddlewaretoken" not in form.values:
            yield f"has a form for {form.address} with no CSRF token"
    for secret, audience in secrets_of(league).items():
        if secret == LEAGUE_NAME and page.address == league.addresses["open_place"]:
            continue  # The mail that holds this link names the league too.
        is_news = secret in text and secret not in page.address
        if is_news and not allows(audience, role, is_public=league.league.is_public):
            yield f"shows {secret!r}"
