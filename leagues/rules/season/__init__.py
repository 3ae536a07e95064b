"""A season: its replay, its standings, and what they decide."""
