"""What can be read off the page by rule: quotes, tokens, mentions and a cast."""
