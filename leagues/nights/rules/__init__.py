"""Rules that only running a night needs. No Django and no clock."""
