"""The model that users get. `make train` makes the data files here."""
