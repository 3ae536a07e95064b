"""Looking after the site from a browser: the first run, settings, phones and backups."""
