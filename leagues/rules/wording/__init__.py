"""Figures, dates and workings as people read them."""
