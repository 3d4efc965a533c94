"""The queue, and the flows that work through it."""
