"""The page in which a book is corrected: its state, what a user may do to it, and its server."""
