"""Moving a league here in mid-season, and comparing our figures with its old program's."""
