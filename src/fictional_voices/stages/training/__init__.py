"""The stages of `training/dvc.yaml`, which makes the shipped weights."""
