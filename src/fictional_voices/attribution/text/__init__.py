"""A book as words, and as a pretrained encoder reads them."""
