"""Read games from people's spreadsheets. Nothing here touches the database."""

from leagues.exchange.spreadsheets.reader import holds_scores, is_season_file, read_scores
from leagues.exchange.spreadsheets.values import Person, ReadOptions, ScoreFile, SheetGame
from leagues.tables.faults import Fault, Place
from leagues.tables.rows import MAX_BYTES

__all__ = [
    "MAX_BYTES",
    "Fault",
    "Person",
    "Place",
    "ReadOptions",
    "ScoreFile",
    "SheetGame",
    "holds_scores",
    "is_season_file",
    "read_scores",
]
