"""Adaptive language practice."""

# What a learner can practise alone, and last the whole day. `routes` says what each asks.
ROUTES = ("writing", "speaking", "vocabulary", "reading", "review", "mix")
