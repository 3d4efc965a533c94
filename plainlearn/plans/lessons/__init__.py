"""A day's lesson: finding its passages in the kept text, composing it, and its file."""
