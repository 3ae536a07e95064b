"""Workbooks as files. Nothing here knows bowling or Django."""
