"""A user's file to a book or a quote table."""
