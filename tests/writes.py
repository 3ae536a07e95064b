"""Ways into the write path that only tests need."""

from dataclasses import replace

import pytest

from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.previews import Unconfirmed
from leagues.core.services.scores import write_records
from leagues.core.services.writing import changing

ASKED = replace(COMMAND_LINE, agrees_to_all=False)
"""Someone who can be shown a preview, and has agreed to none."""


def acting(account):
    """An account that acts on no page, and agrees to whatever it would be asked."""
    return replace(COMMAND_LINE, name=account.get_username(), account=account)


def store_records(records, *, actor=COMMAND_LINE):
    """Replace what games of one season or sheet hold. Returns the line of the log."""
    game = next(iter(records))
    sheets = {each.side and each.side.sheet_id for each in records}
    scope = Scope(season=game.season_id, sheet=sheets.pop() if len(sheets) == 1 else None)
    with changing(scope, actor=actor, action="score") as write:
        write_records(write, records)
    return write.change


def preview_of(write):
    """The preview that `write(actor)` asks for."""
    with pytest.raises(Unconfirmed) as asked:
        write(ASKED)
    return asked.value.preview
