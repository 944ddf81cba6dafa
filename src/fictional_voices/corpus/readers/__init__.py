"""One reader a format. Each gives some of the columns of the quote table."""
