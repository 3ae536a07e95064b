"""Queue a bowler's statement for the outbox."""

from datetime import timedelta

from django.utils import timezone

from leagues.core.queries.books import books_of
from leagues.core.services.writing import Actor, Kind, Scope, changing
from leagues.errors import Code, Refused
from leagues.models import Season, StatementMail
from leagues.money.books_export import statement_text
from leagues.reports.services.mail_server import require_mail_server
from leagues.rules.names import one_line

MOST_IN_A_DAY = 5
_KEPT_FOR = timedelta(days=60)


def mail_statement(*, season: Season, player: int, address: str, actor: Actor) -> None:
    require_mail_server()
    books = books_of(season)
    text = statement_text(books, player, title=str(season))
    with changing(Scope(competition=season.pk), actor=actor, action="statement", kind=Kind.UPKEEP):
        theirs = StatementMail.objects.filter(season=season, player=player)
        if theirs.filter(asked_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_IN_A_DAY:
            raise Refused(Code.LIMIT, f"A statement can be mailed {MOST_IN_A_DAY} times a day. Try tomorrow.")
        subject = one_line(f"{season.league.name}: statement for {books.accounts[player].bowler.name}")
        StatementMail.objects.create(
            season=season, player_id=player, address=address, subject=subject, text=text
        )


def clear_old_statements() -> None:
    StatementMail.objects.filter(asked_at__lt=timezone.now() - _KEPT_FOR).delete()
