import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from leagues.accounts.duties import duties_of
from leagues.accounts.queries import role_of
from leagues.core.queries.access import directs, keeps_books, manages, runs_pots
from leagues.core.queries.games import read_records
from leagues.lanes.views.display import BowlerRow, row_html
from leagues.models import Game
from leagues.rules.match.turns import SheetLine
from leagues.rules.wording.phrases import counted
from leagues.web.addresses import is_local
from leagues.web.privacy import masked_html

register = template.Library()
register.filter("manages", manages)
register.filter("directs", directs)
register.filter("keeps_books", keeps_books)
register.filter("runs_pots", runs_pots)
register.filter("role", role_of)
register.filter("duties", duties_of)
register.filter("is_local", is_local)
register.filter("counted", counted)
register.filter("masked", masked_html, is_safe=True)


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    svg = segno.make(url, error="m").svg_inline(
        omitsize=True, light="#fff", border=3, svgclass="qr", title=label
    )
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))


@register.inclusion_tag("lanes/single_game.html")
def game_sheet(game: Game) -> dict[str, SafeString]:
    """One stored game as a row of the classic sheet. The page needs css/sheet.css."""
    record = read_records([game])[game]
    line = SheetLine(game.pk, game.number, game.position, str(game.player or "Vacant"), game.scoring, record)
    instead = "" if record.rolls else record.describe(game.scoring).capitalize()
    return {"row": row_html(BowlerRow(line, total=str(line.score), instead=instead))}
