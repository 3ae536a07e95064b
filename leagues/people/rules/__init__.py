"""Rules that only reaching the bowlers needs. No Django and no clock."""
