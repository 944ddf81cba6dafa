"""Running text, whatever file it came from: its paragraphs, its chapters, and scripts."""
