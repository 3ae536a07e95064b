"""An event's qualifying, for its director: the grid, and closing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.models import Tournament
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.services.closing import close_qualifying, reopen_qualifying, what_settles
from leagues.tournaments.views.authorising import director_of
from leagues.tournaments.views.grids import checked_grid, grid_context, is_checking, save_boxes
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message


@director_of
def event_scores(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    event = result_of(tournament).event(key)
    if posted(request, "close"):
        with refusal_as_message(request):
            close_qualifying(tournament, key, actor_of(request))
            messages.success(request, "Qualifying is closed.")
            if event.facts.stages:
                return redirect("event_stage", tournament.slug, key, 1)
            return redirect(request.path)
    elif posted(request, "reopen"):
        with refusal_as_message(request):
            reopen_qualifying(tournament, key, actor_of(request))
            messages.success(request, "Qualifying is open again.")
            return redirect(request.path)
    elif posted(request, "save") and (saved := save_boxes(request, tournament, key)):
        return saved
    result = result_of(tournament)
    event = result.event(key)
    context = grid_context(request, result, event, None)
    if is_checking(request):
        return checked_grid(request, context)
    context |= {
        "tournament": tournament,
        "games_left": event.games_left,
        "what_settles": what_settles(result, event),
    }
    return render(request, "tournaments/scores.html", context)
