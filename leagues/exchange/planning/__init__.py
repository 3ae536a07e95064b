"""Work out what importing a file would do. This reads the database and writes nothing."""
