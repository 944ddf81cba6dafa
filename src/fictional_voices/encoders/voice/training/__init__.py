"""Learning the weights of `voice` from novels whose speakers are known."""
