"""Each task from end to end, as the commands and the Python API both run it."""
