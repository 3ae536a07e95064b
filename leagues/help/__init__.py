"""The manual, served from the same Markdown that the repository shows."""
