"""The report on a study: the tables and figure of the paper, with controls and tests."""
