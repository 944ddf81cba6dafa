"""`python -m fictional_voices.stages.training STAGE [ARGUMENT]`"""

import sys
from importlib import import_module

from fictional_voices.errors import VoicesError

if __name__ == "__main__":
    try:
        import_module(f"{__package__}.{sys.argv[1]}").main(*sys.argv[2:])
    except VoicesError as error:
        sys.exit(f"error: {error}")
