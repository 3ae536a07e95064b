from django.contrib.auth.management.commands import createsuperuser

from leagues.management.base import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    help = "Create an administrator."
