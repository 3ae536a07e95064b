"""Our figures beside another program's, with the likely cause of each difference."""
