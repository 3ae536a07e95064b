"""Rules that only the pages of results need. No Django and no clock."""
