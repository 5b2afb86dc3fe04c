"""A reader for each kind of file that a corpus may hold. Start at `known`."""
