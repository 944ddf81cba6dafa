"""Measurements behind docs/results.md and docs/speed.md. Run them from the checkout."""
