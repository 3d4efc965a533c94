"""Readers and writers of deck files."""
