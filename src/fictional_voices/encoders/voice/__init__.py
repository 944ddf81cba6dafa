"""`voice`: an encoder made for literary characters."""
