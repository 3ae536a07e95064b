"""A printout as HTML, PDF, CSV and mail."""
