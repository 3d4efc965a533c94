"""What is said of plans: how they stand, their weeks, what to learn next, and their pushes."""
