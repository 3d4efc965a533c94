"""Drawing on a terminal and reading from it. Only interactive and decorated output loads this."""
