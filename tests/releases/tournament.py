"""The tournament that a release stores. The data is made up."""

SLUG = "owls-open"
TOURNAMENT = f"/tournaments/{SLUG}/"


def tournament_file():
    """Singles decided on a stepladder, a Baker event under way, a pot, and a fee paid."""
    averages = {"Mei": 164, "Gus": 190, "Ida": 175, "Raúl": 181}
    games = {
        "mei": [171, "X X 7/ 9- X 8/ 72 X 9/ X8/"],
        "gus": [203, 188],
        "ida": [160, 150],
        "raúl": [199, 214],
    }
    substitute = {"bowler": "ida", "frame": 6, "ball": 1, "place": 2}
    baker_game = {"score": "X 9/ 81 X X 7/ 9- X X 8/9", "substitutes": [substitute]}
    singles = {
        "key": "singles",
        "name": "Singles",
        "games": 2,
        "closed": True,
        "fee": {"prizes": "20.00", "lineage": "8.00", "expenses": "2.00"},
        "prizes": ["60%", "40%"],
        "squads": [{"key": "a", "name": "Squad A", "first_lane": 1, "last_lane": 4}],
        "entries": [
            {"id": name, "bowlers": [name], "games": [own], "squad": "a", "lane": lane}
            for lane, (name, own) in enumerate(games.items(), 1)
        ],
        "stages": [{"kind": "stepladder", "keep": 2, "games": {"raúl": [180], "mei": [201]}}],
    }
    baker = {
        "key": "baker",
        "name": "Baker doubles",
        "games": 2,
        "team_size": 2,
        "baker": True,
        "entries": [
            {"id": "hoots", "name": "Hoots", "bowlers": ["mei", "gus"], "games": [[baker_game, None]]}
        ],
    }
    pot = {
        "key": "high",
        "name": "High game",
        "kind": "high",
        "fee": "5.00",
        "prizes": ["100%"],
        "games": [1],
    }
    return {
        "format": "bowling-tournament",
        "version": 1,
        "name": "Night Owls Open",
        "slug": SLUG,
        "date": "2026-10-10",
        "rules": {"handicap_percent": 80, "handicap_basis": 210},
        "bowlers": [{"id": name.lower(), "name": name, "average": each} for name, each in averages.items()],
        "events": [singles, baker],
        "all_events": {"events": ["singles"]},
        "side_action": [pot | {"events": ["singles"], "entries": {"mei": 1, "gus": 1}}],
        "ledger": [{"date": "2026-10-10", "kind": "payment", "bowler": "mei", "amount": "35.00"}],
    }
