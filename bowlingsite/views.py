"""The health check, and the pages for errors and no network. They get no request, so need no database."""

import sys

from django.contrib.auth.models import User
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bowlingsite.assets import release
from bowlingsite.faults import storage_fault
from bowlingsite.front.declaring import served


@served("health")
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except Error:
        return HttpResponse("The database is not answering.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    script = render_to_string("bowlingsite/service_worker.js", {"release": release()})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return error_page("offline", 200)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if storage_fault(exception):  # Django reports a session that it could not save as a bad request.
        return _unavailable()
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_page("too_large", 400)
    return error_page("unknown_host" if isinstance(exception, DisallowedHost) else "bad_request", 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page("forbidden", 403, reason=str(exception), path=request.path)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page("stale_form", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page("not_found", 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable() if storage_fault(sys.exception()) else error_page("server_error", 500)


def _unavailable() -> HttpResponse:
    # A connection opened while the database was read-only would stay so.
    connection.close()
    return error_page("unavailable", 503)


def error_page(name: str, status: int, *, allow: str = "", **context: str) -> HttpResponse:
    html = render_to_string(f"bowlingsite/{name}.html", {"status": status, **context})
    headers = {"Cache-Control": "no-store", "Allow": allow, "Retry-After": "5" if status == 503 else ""}
    return HttpResponse(html, status=status, headers={key: value for key, value in headers.items() if value})
