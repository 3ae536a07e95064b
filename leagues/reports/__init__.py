"""The standings report: one value, as a page, PDF, CSV and mail."""
