"""One article or book, broken down and studied in a sitting."""
