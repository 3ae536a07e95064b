"""Baker games as a spreadsheet with a name beside each ball, which can be imported again."""

import csv

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.lanes.queries.sheets import SheetState
from leagues.models import Game
from leagues.rules.masks import NameMask
from scoring.positions import FRAMES
from scoring.text import csv_row

_BOXES = [(frame, ball) for frame in range(1, FRAMES + 1) for ball in range(1, 4 if frame == FRAMES else 3)]
_HEADINGS = [
    *("Date", "Team", "Game", "Score", "Scoring"),
    *(f"Frame {frame} Ball {ball}{whose}" for frame, ball in _BOXES for whose in ("", " Bowler")),
]


def baker_download(request: HttpRequest, state: SheetState, mask: NameMask) -> HttpResponse:
    """Every finished game on the sheet."""
    dates = dict(Game.objects.filter(side__sheet=state.ref.id).values_list("pk", "date"))
    rows = []
    for line in state.sides[1].all_lines:
        if line.order and line.game.is_finished and line.game_id in dates:
            # A cell that starts with a dash is a formula to a spreadsheet, and 0 is a miss as well.
            balls = {
                (frame.number, ball): (
                    mark.replace("-", "0"),
                    mask.text(line.order.name_at(frame.number, ball)),
                )
                for frame in line.game.frames
                for ball, mark in enumerate(frame.marks, 1)
            }
            cells = (cell for box in _BOXES for cell in balls.get(box, ("", "")))
            rows.append(
                (dates[line.game_id], mask.text(line.name), line.number, line.score, line.scoring, *cells)
            )
    if not rows:
        return render(
            request, "lanes/nothing_to_download.html", {"key": state.ref.key, "is_baker": True}, status=404
        )
    headers = {"Content-Disposition": 'attachment; filename="baker-games.csv"'}
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    csv.writer(response).writerows([_HEADINGS, *map(csv_row, rows)])
    return response
