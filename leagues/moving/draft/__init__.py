"""The season that another program's sheet would make. Nothing here is stored."""
