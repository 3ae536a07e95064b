"""The director's grid of boxes, for qualifying or a stage: one page of it, with what has been typed."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Tournament
from leagues.nights.services import recaps
from leagues.rules.facts import BOWLED
from leagues.rules.match.record import play
from leagues.rules.names import one_line
from leagues.rules.searching import SEARCH_LENGTH, is_found, search_words
from leagues.tournaments.forms.scores import changed_boxes
from leagues.tournaments.rules.events import EventResult
from leagues.tournaments.rules.facts import StageFacts
from leagues.tournaments.rules.grids import NO_SQUAD, Group, Row, doubt_of, groups_of
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.services.grids import box_of, game_number, review_grid, save_grid, typed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message

# A box sends up to three fields, and a request may have 5,000. An entry is never split.
_BOXES_ON_A_PAGE = 240


class Cell(NamedTuple):
    key: str
    number: int
    box: recaps.Box
    caption: str
    doubt: str


class Part(NamedTuple):
    """A squad or a round."""

    key: str
    name: str
    is_due: bool

    @property
    def query(self) -> str:
        return urlencode({"part": self.key})


def is_checking(request: HttpRequest) -> bool:
    """The script asks for the grid as it would be if it were saved now."""
    return "typing" in request.POST


def save_boxes(
    request: HttpRequest, tournament: Tournament, key: str, stage: StageFacts | None = None
) -> HttpResponse | None:
    """Nothing, if they were refused."""
    with refusal_as_message(request):
        typed = changed_boxes(request.POST)
        if save_grid(tournament, key, stage.id if stage else None, typed, actor_of(request)):
            messages.success(request, "Saved.")
        else:
            messages.info(request, "That changes nothing.")
        return redirect(request.get_full_path())
    return None


def checked_grid(request: HttpRequest, context: Mapping[str, Any]) -> HttpResponse:
    return render(request, "tournaments/grid_table.html", context)


def grid_context(
    request: HttpRequest, result: TournamentResult, event: EventResult, stage: StageFacts | None
) -> dict[str, Any]:
    every, typed = groups_of(result, event, stage), changed_boxes(request.POST)
    parts, sought = _parts(event, stage, every), one_line(request.GET.get("q", ""))[:SEARCH_LENGTH]
    due = [it for it in parts if it.is_due]
    chosen = [it for it in parts if it.key == request.GET.get("part")]
    part = None if sought else next(iter([*chosen, *due, *(parts[::-1] if stage else parts)]), None)
    found = [it for it in every if it.part == part.key] if part else _matching(result, every, sought)
    largest = max((sum(len(row.numbers) for row in it.rows) for it in found), default=1)
    page = Paginator(found, max(_BOXES_ON_A_PAGE // largest, 1)).get_page(request.GET.get("page"))
    # What was typed stays in view, even if its entry has moved to another page meanwhile.
    groups = [*page, *(it for it in typed_in(every, typed) if it not in page.object_list)]
    boxes, draft = review_grid(result, event, stage, groups, typed)
    drafts = {it.rows[0].key: it for it in (groups if draft is event else groups_of(result, draft, stage))}
    names = {it.key: it.name for it in parts}
    table, title = [], ""
    for group in groups:
        new = drafts.get(group.rows[0].key, group)
        rows = [
            (row, [_cell(request, event, stage, row, at, boxes[box_of(row, at)]) for at in row.numbers])
            for row in new.rows
        ]
        heading = " · ".join(filter(None, ["" if part else names[group.part], group.title]))
        table.append(
            (group._replace(team_total=new.team_total), heading * (heading != title or len(rows) > 1), rows)
        )
        title = heading
    cells = [cell for *_, rows in table for _, own in rows for cell in own]
    waiting = [cell for group, _, rows in table if group.is_due for _, own in rows for cell in own]
    to_type = [cell for cell in cells if cell.box.is_held_back] or [
        cell for cell in waiting if not (cell.box.typed.text or cell.box.stored.rolls)
    ]
    widest = max((group.rows[0].numbers for group in groups), key=len, default=())
    query = urlencode({"part": part.key} if part else {"q": sought})
    return {
        "event": event.facts,
        "stage": stage,
        "parts": parts if len(parts) > 1 else [],
        "part": part,
        "next_part": next((it for it in due if it != part), None),
        "typed": sought,
        "page": page,
        "query": query,
        "address": f"{request.path}?{query}&page={page.number}",
        "table": table,
        "columns": [game_number(at, stage) for at in widest],
        "focus": to_type[0].key if to_type else "",
        "unsaved": sum(cell.box.is_unsaved for cell in cells),
        "held_back": sum(cell.box.is_held_back for cell in cells),
    }


def _parts(event: EventResult, stage: StageFacts | None, groups: Sequence[Group]) -> list[Part]:
    squads = {squad.key: squad.name for squad in event.facts.squads} or {NO_SQUAD: ""}
    names = {"": stage.title} if stage else squads
    due = {group.part for group in groups if group.is_due}
    keys = dict.fromkeys(group.part for group in groups)
    return [Part(key, names.get(key, key), key in due) for key in keys]


def _matching(result: TournamentResult, groups: Sequence[Group], sought: str) -> list[Group]:
    def names(row: Row) -> str:
        return " ".join([row.entry.name, *(result.facts.bowlers[it].name for it in row.entry.bowlers)])

    words = search_words(sought)
    return [it for it in groups if any(is_found(words, names(row)) for row in it.rows)]


def _cell(
    request: HttpRequest, event: EventResult, stage: StageFacts | None, row: Row, number: int, box: recaps.Box
) -> Cell:
    key, record = row.key_of(number), box.record
    caption = doubt = ""
    if box.is_held_back:
        pass
    elif record.status != BOWLED:
        caption = "missed"
    elif record.total is None:
        caption = f"frame {len(play(record.rolls, event.facts.scoring).frames)}" if record.rolls else ""
    elif stage and row.handicap:
        caption = f"= {record.total + row.handicap}"
    elif record.rolls:
        caption = "by ball" if record == box.stored else f"= {record.total}"
    # On its way to 187, a score is 1 and then 18.
    is_quiet = request.POST.get("typing") == f"box-{key}" or record.rolls or box.is_held_back
    if record.total is not None and not is_quiet:
        doubt = doubt_of(event.facts, row, record.total, is_team_total=bool(stage) and event.facts.lines > 1)
    return Cell(key, game_number(number, stage), box, caption, doubt)
