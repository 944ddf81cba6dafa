"""Files of fiction in, one quote table out."""
