"""Playoffs: their plan, who qualifies, who meets whom, and the final places."""
