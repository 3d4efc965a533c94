"""A learning toolkit whose whole state is plain text."""

__version__ = "0.1.0"
