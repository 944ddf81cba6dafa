"""What made a result: digests of values, files and code, and the installed version."""
