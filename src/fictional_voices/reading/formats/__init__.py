"""One module a format. `reading.registry` lists them."""
