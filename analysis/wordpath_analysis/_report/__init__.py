"""The numbers and the page of `wordpath analyze`."""
