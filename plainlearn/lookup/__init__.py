"""Looking things up, finding words worth learning, and keeping them."""
