"""Sets and vectors in, a score for each query out."""
