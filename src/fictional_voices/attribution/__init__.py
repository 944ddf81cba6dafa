"""Raw text in; quotes, a cast and speakers out."""
