"""One bowler's statement, which is all that their own account sees of the books."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from leagues.core.queries.access import keeps_books
from leagues.core.queries.books import books_of
from leagues.core.queries.mail_server import mail_state
from leagues.models import Letter
from leagues.money.forms.ledger import AddressForm
from leagues.money.services.statements import mail_statement
from leagues.money.views.taps import undo_tap, write_off_tap
from leagues.rules.money.facts import WRITE_OFF
from leagues.rules.money.workings import statement_workings
from leagues.web.authorising import get_season, signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@never_cache
@login_required
def statement(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    season, user = get_season(request, slug), signed_in(request)
    is_keeper = keeps_books(user, season.league)
    if not (is_keeper or player in user.players.values_list("pk", flat=True)):
        raise PermissionDenied("A statement is for its bowler’s own account, and those who keep the books.")
    books = books_of(season) if season.currency else None
    if books is None or player not in books.accounts:
        raise Http404
    if posted(request, WRITE_OFF) or "undo" in request.POST:
        if not is_keeper:
            raise PermissionDenied("Only those who keep the books can write a debt off.")
        if "undo" in request.POST:
            undo_tap(request, season, "Write-off undone")
        else:
            write_off_tap(request, season)
        return redirect(request.path)
    last = Letter.objects.filter(topic=Letter.STATEMENT, season=season, player=player).last()
    form = AddressForm(posted(request), initial={"address": last and last.address})
    if form.is_valid():
        with refusal_on(request, form):
            address = form.cleaned_data["address"]
            mail_statement(season=season, player=player, address=address, actor=actor_of(request))
            messages.success(request, f"The statement is on its way to {address}.")
            return redirect(request.path)
    context = {
        "season": season,
        "page": "balances",
        "is_own": not is_keeper,
        "books": books,
        "account": books.accounts[player],
        "prize": books.prizes[player],
        "owing": books.owing(player),
        "write_offs": books.accounts[player].standing(WRITE_OFF),
        "workings": statement_workings(books, player, with_prize=is_keeper),
        "form": form,
        "last_mail": last,
        "can_mail": bool(mail_state()[0]),
    }
    return render(request, "money/statement.html", context)
