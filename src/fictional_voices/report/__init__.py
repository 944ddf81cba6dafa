"""Results in, pages, tables and figures out."""
