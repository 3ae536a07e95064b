"""Rules that only setting up needs. No Django and no clock."""
