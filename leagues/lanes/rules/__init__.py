"""Rules that only score sheets need. No Django and no clock."""
