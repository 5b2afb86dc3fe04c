"""The page that `wordpath analyze` writes."""
