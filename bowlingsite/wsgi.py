import os
from wsgiref.types import WSGIApplication

from django.core.wsgi import get_wsgi_application


def _load() -> WSGIApplication:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bowlingsite.settings")
    site = get_wsgi_application()
    # It imports models, which can be loaded only now.
    from leagues.lanes.views.polling import answer_polls

    return answer_polls(site)


application = _load()
