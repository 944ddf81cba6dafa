"""The field's own types: books, quotes, characters, and the quote table."""
