"""Schedulers: pure functions of a card's memory, a rating and a study day."""
