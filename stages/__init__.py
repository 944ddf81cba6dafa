"""One script a DVC stage: read parameters, call the library, write outputs."""

import sys
from importlib.util import find_spec
from pathlib import Path

if not (find_spec("dvc") and find_spec("polars")):
    sys.exit(f"error: {sys.executable} lacks fictional-voices: activate its environment first")

# Run the code that DVC has hashed, even in a worktree or an experiment's copy.
sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
