"""What attribution's arrays of whole numbers hold. In each, -1 stands for none."""

import numpy as np
from numpy.typing import NDArray

TokenPlaces = NDArray[np.intp]  # positions among a book's tokens
Offsets = NDArray[np.intp]  # positions in its text
QuoteIds = NDArray[np.intp]  # positions among its quotes
PersonIds = NDArray[np.intp]  # positions in its cast; the one past the end is anyone else
WordIds = NDArray[np.intp]  # positions in a vocabulary
Codes = NDArray[np.intp]  # rows of an embedding table
Counts = NDArray[np.intp]
Flags = NDArray[np.bool_]
