"""Rules that only moving a league here needs. No Django and no clock."""
