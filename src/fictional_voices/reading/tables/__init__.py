"""Any tabular file as rows of text cells under a header."""
