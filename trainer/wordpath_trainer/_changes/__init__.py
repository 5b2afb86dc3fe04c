"""Comparing two corpora: the words whose use differs beyond chance. Start at `comparing`."""
