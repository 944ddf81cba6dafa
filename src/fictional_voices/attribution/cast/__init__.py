"""Who is in a book, and under what names."""
