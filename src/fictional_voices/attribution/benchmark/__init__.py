"""Any system's speakers, and the model's own, scored against annotated books."""
