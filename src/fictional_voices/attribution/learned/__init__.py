"""What the learned parts share: named features, and a small classifier."""
