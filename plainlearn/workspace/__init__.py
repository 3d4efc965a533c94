"""Paths, settings, the clock, atomic files, the lock and history."""
