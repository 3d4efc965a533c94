"""The flows of `review`, held between requests. Each tab has a run of its own, as each terminal has."""
