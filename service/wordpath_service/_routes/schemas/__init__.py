"""The replies that are no query's result, and the parts that requests share."""
