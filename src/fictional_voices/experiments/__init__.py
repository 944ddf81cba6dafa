"""Quote table in, query and target sets out. Knows no encoder."""
