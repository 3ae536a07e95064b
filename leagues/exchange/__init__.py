"""Files in and out: spreadsheets, season files and downloads."""
