"""Adaptive language practice."""
