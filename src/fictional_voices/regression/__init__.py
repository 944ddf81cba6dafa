"""The gate that fails CI when a metric gets worse."""
