"""Recognise a file's format and read it."""

from collections.abc import Iterator

from scoring.errors import quoted
from scoring.readers.ball_per_line import MAX_BALLS, read_ball_lines, resembles_ball
from scoring.readers.card import NO_COUNT, ORDERS, possible_counts, read_card
from scoring.readers.card_frames import resembles_frame
from scoring.readers.decoding import decode_pieces
from scoring.readers.faults import refusal
from scoring.readers.game_per_line import read_game_lines, resembles_game
from scoring.readers.lines import SAMPLE_LINES, Lines
from scoring.readers.players import MAX_PLAYERS, TOO_MANY_PLAYERS, PlayerGame, Progress
from scoring.variants import variant_named

MAX_BYTES = 64 * 1024 * 1024

_CARD, _GAMES, _BALLS = "card", "game per line", "ball per line"


def read_games(
    data: bytes, *, order: str | None = None, scoring: str | None = None, progress: Progress | None = None
) -> list[PlayerGame]:
    """Every player's finished game, in file order. A bad file raises InvalidFile with its faults.

    `order` is one of ORDERS, for cards. `scoring` overrules the file's own `# scoring:` line.
    `progress(done, total)` is called now and then.
    """
    return list(scan_games(data, order=order, scoring=scoring, progress=progress))


def scan_games(
    data: bytes, *, order: str | None = None, scoring: str | None = None, progress: Progress | None = None
) -> Iterator[PlayerGame]:
    """`read_games`, one at a time. InvalidFile can come after some, so use none until they have all come."""
    if order not in (None, *ORDERS):
        raise ValueError(f"unknown order {quoted(order)}: use {' or '.join(ORDERS)}")
    if scoring is not None:
        variant_named(scoring)
    if len(data) > MAX_BYTES:
        raise refusal(f"this file is too big: the limit is {MAX_BYTES // 1024**2} MB")
    lines = Lines(decode_pieces(data), limit=MAX_PLAYERS * MAX_BALLS + SAMPLE_LINES)
    kind = _recognise(lines.head, lines.tail)
    scoring = scoring or lines.declared_scoring() or "standard"
    if kind == _CARD:
        return read_card(lines, scoring=scoring, order=order, progress=progress)
    read = read_game_lines if kind == _GAMES else read_ball_lines
    return read(lines, scoring=scoring, progress=progress)


def _recognise(head: list[str], tail: list[str]) -> str:
    """The file's format.

    The last lines decide, since the first can be titles, or names that look like anything.
    """
    if not head:
        raise refusal("the file is empty: there are no games in it")
    counts = possible_counts(head)
    games = sum(map(resembles_game, tail))
    frames = sum(resembles_frame(line) and not resembles_game(line) for line in tail)
    balls = sum(
        resembles_ball(line) and not resembles_frame(line) and not resembles_game(line) for line in tail
    )
    if games and games >= frames and games >= balls / 4:
        return _GAMES
    if balls > len(tail) / (2 if counts else 4):
        return _BALLS
    if counts:
        if min(counts.values()) > MAX_PLAYERS:
            raise refusal(TOO_MANY_PLAYERS)
        return _CARD
    if all(map(resembles_ball, head + tail)):
        return _BALLS  # Players known by number: `1 7`.
    if frames:
        raise refusal(NO_COUNT)
    if any(":" in line or "," in line for line in tail):
        return _GAMES
    raise refusal(
        "no games found: expected a player count, names and frames; "
        "or a game on each line ('Kim: X 7/ 9- ...'); or a ball on each line ('Kim 7')"
    )
