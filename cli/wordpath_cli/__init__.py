"""The `wordpath` command."""
