"""What the user has said of a book, and the CSV files that they say it in."""
