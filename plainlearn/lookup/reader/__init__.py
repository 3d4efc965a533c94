"""The reader: a text page by page, with the words that the learner does not know yet marked."""
