from leagues.core.services.actors import Actor
from leagues.management.file_commands import ImportCommand, TellOfBackup
from leagues.tournaments.services.importing import import_tournament
from leagues.tournaments.tournament_file.reader import read_tournament_file


class Command(ImportCommand):
    help = "Store a whole tournament from a tournament file. If anything in it is wrong, nothing is stored."
    what = "tournament"

    def store(self, data: bytes, *, actor: Actor, replace: bool, tell_of_backup: TellOfBackup) -> list[str]:
        file = read_tournament_file(data)
        tournament = import_tournament(file=file, actor=actor, replace=replace, tell_of_backup=tell_of_backup)
        events = file.facts.events
        lines = [
            f"Imported {tournament} as {tournament.slug} (bowlers: {len(file.facts.bowlers)}, "
            f"events: {len(events)}, entries: {sum(len(event.entries) for event in events)})."
        ]
        if not tournament.is_public:
            lines.append(f"{tournament} is private. Its settings on the site say who can read it.")
        return lines
