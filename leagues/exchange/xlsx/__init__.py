"""Workbooks as files. Nothing here knows bowling or Django."""

LAST_ROW = 1_048_576
