"""A tournament’s rules. No Django and no clock."""
