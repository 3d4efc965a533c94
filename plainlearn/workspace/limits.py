"""Sizes past which input is refused."""

FILE_BYTES = 50_000_000
CARD_BYTES = 200_000
NESTING = 50
PACKAGE_BYTES = 4_000_000_000
