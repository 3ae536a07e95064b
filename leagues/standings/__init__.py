"""The pages that show results: standings, recaps, workings and statistics."""
