"""The three vocabulary scripts, which take positional arguments and print JSON."""
