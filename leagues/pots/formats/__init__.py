"""Side action's own files."""
