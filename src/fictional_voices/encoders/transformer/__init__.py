"""Pretrained transformers: finding their files, loading them safely, running them fast."""
