"""The language server: the front end for text editors."""
