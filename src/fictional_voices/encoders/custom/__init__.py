"""A user's own Python class as an encoder."""
