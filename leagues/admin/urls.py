from django.contrib import admin
from django.urls import path

from leagues.admin.status import status

# Django's "view on site" tells any secretary the address of any row, even in a private league.
# The site has its own page for passwords.
_LEFT_OUT = ("view_on_site", "password_change", "password_change_done")

app_name = "admin"
urlpatterns = [
    path("status/", status, name="status"),
    *(url for url in admin.site.get_urls() if getattr(url, "name", None) not in _LEFT_OUT),
]
