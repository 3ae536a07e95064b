"""Generated data, for a newcomer to look around and for the tests."""
