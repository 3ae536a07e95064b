"""Read files of games, however they were saved, and write files that read back."""

from scoring.readers.card import ORDERS
from scoring.readers.decoding import decode
from scoring.readers.faults import Fault, InvalidFile
from scoring.readers.files import MAX_BYTES, read_games
from scoring.readers.game_per_line import write_games
from scoring.readers.players import PlayerGame

__all__ = ["MAX_BYTES", "ORDERS", "Fault", "InvalidFile", "PlayerGame", "decode", "read_games", "write_games"]
