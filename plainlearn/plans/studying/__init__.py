"""Studying a plan's day through the Feynman loop, and the test of all its concepts."""
