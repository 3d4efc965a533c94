"""The index and card identity: the one door to cards and their state."""
