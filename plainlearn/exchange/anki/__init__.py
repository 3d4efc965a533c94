"""Anki packages, read and written through Anki's own library."""
