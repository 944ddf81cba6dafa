"""Plain books, as running text with chapters."""
