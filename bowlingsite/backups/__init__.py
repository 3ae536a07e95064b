"""Backups: the archive format, each database's tools, and making, pruning and restoring them."""
