"""A whole season as one JSON document."""
