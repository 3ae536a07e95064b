from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.help.queries.files import CONTENTS, manual_files
from leagues.help.queries.pages import page_at
from leagues.help.queries.search import search_manual
from leagues.rules.searching import SEARCH_LENGTH


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("q", "").strip()[:SEARCH_LENGTH]:
        return render(request, "help/search.html", {"typed": typed, "hits": search_manual(typed)})
    return render(request, "help/page.html", {"page": page_at(CONTENTS), "is_contents": True})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual_files():
        raise Http404
    return render(request, "help/page.html", {"page": page_at(manual_files()[name])})
