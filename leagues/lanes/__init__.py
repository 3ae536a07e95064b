"""Score sheets: entries, lineups, sharing and live updates."""
