"""Tournaments: setting one up, entries, lanes, scores, stages, standings and the payout."""
