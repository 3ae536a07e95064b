"""Any file or paste, as cells that know their place. Nothing here knows Django, or what a column means."""
