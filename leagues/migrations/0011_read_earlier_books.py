"""Fill in what release 1.1.0 did not store about its books, and mend what it stored wrongly."""

import datetime
from typing import Any

from django.db import migrations

# That release took these from Babel 2.19. They are written out, as another Babel may have others.
_DECIMALS = {
    0: "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF MGA "
    "MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}


def fill(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("leagues", model).objects.using(editor.connection.alias)

    with_books = rows("Season").exclude(currency="")
    with_books.update(decimals=2)
    for decimals, codes in _DECIMALS.items():
        with_books.filter(currency__in=codes.split()).update(decimals=decimals)

    for season in with_books.values_list("pk", flat=True):
        lines = rows("LedgerLine").filter(season=season)
        # A date is that of the first week on it, or else of a week that was called off on it.
        weeks = list(rows("Week").filter(season=season).order_by("-number"))
        nights = {datetime.date.fromisoformat(date): week for week in weeks for date in week.called_off}
        for date, week in (nights | {week.date: week for week in weeks}).items():
            lines.filter(date=date).update(week=week.number)

        # A line that was reversed during a merge had its reversal stored under the kept bowler.
        players = dict(lines.values_list("number", "player"))
        for number, reverses in list(lines.exclude(reverses=None).values_list("number", "reverses")):
            if players.get(reverses, players[number]) != players[number]:
                lines.filter(number=number).update(player=players[reverses])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0010_one_account")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
