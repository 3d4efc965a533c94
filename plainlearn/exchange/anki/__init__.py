"""Anki packages, read and written through Anki's own library. Only `library` imports it."""
