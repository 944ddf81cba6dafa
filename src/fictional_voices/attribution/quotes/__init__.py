"""Which stretches of a book are speech, and the mentions of people around each."""
