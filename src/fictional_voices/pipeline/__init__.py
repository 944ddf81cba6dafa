"""A DVC study: its parameters, fingerprints and gate; making and upgrading one."""
