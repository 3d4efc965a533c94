"""`learn plan` and `learn read`."""
