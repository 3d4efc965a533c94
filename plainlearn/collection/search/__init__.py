"""Anki's search syntax: reading a search, and finding its cards. Nothing here is loaded until there is one."""
