#!/usr/bin/env python3
"""See docs/reference/vocabulary.md, or run this with --help."""

from plainlearn.launch import launch

if __name__ == "__main__":
    launch("sentence_parser")
