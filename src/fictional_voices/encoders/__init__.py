"""Quotes in, vectors out: one module a family of encoders, behind one small interface."""
