from django.urls import path

from leagues.hosting.views import backups, phones, restoring, settings

urlpatterns = [
    path("settings/", settings.site_settings, name="site_settings"),
    path("phones/", phones.site_phones, name="site_phones"),
    path("backups/", backups.site_backups, name="site_backups"),
    path("backups/download/", backups.download_backup, name="download_backup"),
    path("backups/restore/", restoring.site_restore, name="site_restore"),
]
