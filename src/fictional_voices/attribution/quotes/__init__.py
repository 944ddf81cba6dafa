"""Which stretches of a book are speech."""
