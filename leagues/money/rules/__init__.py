"""Rules that only the treasurer’s pages need. No Django and no clock."""
