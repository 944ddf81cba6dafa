"""What the shipped weights learn from, and how. `training/dvc.yaml` runs it."""
