"""Queue a bowler's statement for the outbox."""

from datetime import timedelta

from django.utils import timezone

from leagues.core.queries.books import books_of
from leagues.core.queries.mail_server import require_mail_server
from leagues.core.services.letters import queue_letter
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Letter, Season
from leagues.money.books_export import statement_text

MOST_IN_A_DAY = 5


def mail_statement(*, season: Season, player: int, address: str, actor: Actor) -> None:
    require_mail_server()
    books = books_of(season)
    text = statement_text(books, player, title=str(season))
    with changing(Scope(competition=season.pk), actor=actor, action="statement", kind=Kind.UPKEEP):
        theirs = Letter.objects.filter(topic=Letter.STATEMENT, season=season, player=player)
        if theirs.filter(asked_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_IN_A_DAY:
            raise Refused(Code.LIMIT, f"A statement can be mailed {MOST_IN_A_DAY} times a day. Try tomorrow.")
        subject = f"statement for {books.accounts[player].bowler.name}"
        queue_letter(season, address, player=player, topic=Letter.STATEMENT, subject=subject, text=text)
