"""`learn mcp`: the flows as tools for an assistant. A tool's docstring is what the assistant reads about it."""
