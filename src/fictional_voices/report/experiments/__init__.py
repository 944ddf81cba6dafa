"""The report on the experiments: the paper's tables, with controls and tests."""
