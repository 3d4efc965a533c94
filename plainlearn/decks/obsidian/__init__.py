"""Notes written for the Spaced Repetition plugin of Obsidian. docs/obsidian.md describes them."""
