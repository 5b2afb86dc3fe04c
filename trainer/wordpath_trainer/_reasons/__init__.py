"""What is known of pairs of words: it guides the choice of edges, and then labels them."""
