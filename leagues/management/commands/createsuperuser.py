from django.contrib.auth.management.commands import createsuperuser

from bowlingsite.commands import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    help = "Create an administrator."
