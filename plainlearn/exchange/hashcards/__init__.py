"""Progress in hashcards, which knows a card by a hash of its text."""
