from django.urls import path

from leagues.hosting.views import backups, first_run, mail, phones, restoring, settings

urlpatterns = [
    path("settings/", settings.site_settings, name="site_settings"),
    path("settings/mail/", mail.site_mail, name="site_mail"),
    path("phones/", phones.site_phones, name="site_phones"),
    path("time-zone/", first_run.time_zone, name="first_time_zone"),
    path("first-steps/", first_run.first_steps, name="first_steps"),
    path("demo/", first_run.demo, name="site_demo"),
    path("backups/", backups.site_backups, name="site_backups"),
    path("backups/download/", backups.download_backup, name="download_backup"),
    path("backups/restore/", restoring.site_restore, name="site_restore"),
]
