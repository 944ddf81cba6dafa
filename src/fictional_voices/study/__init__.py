"""A new DVC study, made from the installed package."""
