from leagues.core.services.actors import Actor
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.services.season_files import import_season
from leagues.management.file_commands import ImportCommand, TellOfBackup


class Command(ImportCommand):
    help = "Store a whole season from a season file. If anything in it is wrong, nothing is stored."
    what = "season"

    def store(self, data: bytes, *, actor: Actor, replace: bool, tell_of_backup: TellOfBackup) -> list[str]:
        file = read_season_file(data)
        season = import_season(file=file, actor=actor, replace=replace, tell_of_backup=tell_of_backup)
        facts = file.facts
        lines = [
            f"Imported {season} as {season.slug} (teams: {len(facts.teams)}, "
            f"bowlers: {len(facts.registrations)}, weeks: {len(facts.weeks)})."
        ]
        if not season.league.is_public:
            lines.append(f"{season.league} is private. Its settings on the site say who can read it.")
        return lines
