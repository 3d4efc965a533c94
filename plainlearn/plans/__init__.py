"""Learning plans with daily Feynman lessons, and breakdowns of articles and books."""
