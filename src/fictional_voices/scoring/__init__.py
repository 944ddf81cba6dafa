"""Sets and vectors in, per-query scores and their summaries out. Imports no torch."""
