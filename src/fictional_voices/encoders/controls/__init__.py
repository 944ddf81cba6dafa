"""Encoders that know nothing of voice. They show what a measure gives away for free."""

CONTROLS = ("quote_count", "noise")
