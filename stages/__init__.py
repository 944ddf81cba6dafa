"""One script a DVC stage: read parameters, call the library, write outputs."""

import sys
from pathlib import Path

# Run the code that DVC has hashed, even in a worktree or an experiment's copy.
sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
