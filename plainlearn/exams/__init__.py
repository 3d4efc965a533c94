"""Timed tasks of the kinds that the IELTS exam sets."""

# In the order in which a new learner meets them.
PAPERS = ("speaking", "reading", "task1", "task2")
