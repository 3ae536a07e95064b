from django.urls import path

from leagues.help import views

urlpatterns = [
    path("", views.contents, name="help"),
    path("<path:name>/", views.page, name="help_page"),
]
