"""Saying words and sentences aloud."""
