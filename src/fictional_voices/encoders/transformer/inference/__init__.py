"""Run a loaded transformer over quotes, as fast as the machine and the model allow."""
