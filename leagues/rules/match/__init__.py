"""One match: who bowls, what is written down, and who takes which points."""
