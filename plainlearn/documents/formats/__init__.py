"""One reader for each format. Most give HTML, of which `conversion` makes sections of Markdown."""
