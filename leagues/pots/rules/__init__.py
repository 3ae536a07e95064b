"""Rules that only the side action’s pages need. No Django and no clock."""
