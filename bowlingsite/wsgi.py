import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bowlingsite.settings")
_site = get_wsgi_application()
application: WSGIApplication = import_string(settings.WSGI_FRONT)(_site)
