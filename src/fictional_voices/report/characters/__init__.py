"""The character report: its sentences, its figures, and writing it."""
