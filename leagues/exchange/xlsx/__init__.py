"""The XLSX format. Nothing here knows bowling or Django."""

LAST_ROW = 1_048_576
