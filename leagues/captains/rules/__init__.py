"""Rules that only a team’s link needs. No Django and no clock."""
