"""English as attribution reads it: word lists, tokens and speech tags."""
