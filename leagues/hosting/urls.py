from django.urls import path

from leagues.hosting.views import backups, mail, phones, settings

urlpatterns = [
    path("settings/", settings.site_settings, name="site_settings"),
    path("settings/mail/", mail.site_mail, name="site_mail"),
    path("phones/", phones.site_phones, name="site_phones"),
    path("backups/", backups.site_backups, name="site_backups"),
]
