"""Text to counts to vectors to a graph. `_pipeline` is the place to start reading."""
