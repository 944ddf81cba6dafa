"""Where a book speaks of people, and which of those mentions go together."""
