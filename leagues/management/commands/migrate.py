from bowlingsite.schema import Migrate


class Command(Migrate):
    help = "Back up the site if it has data, then bring its tables up to date."
