"""What the text says of two words: a sentence that shows their link, and the relation it states."""
