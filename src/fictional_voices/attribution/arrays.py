"""What attribution's arrays of whole numbers hold. In each, -1 stands for none."""

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.intp]  # positions in a book's text
WordPlaces = NDArray[np.intp]  # positions among its words
MentionIds = NDArray[np.intp]  # positions among its mentions of people
QuoteIds = NDArray[np.intp]  # positions among its quotes
PersonIds = NDArray[np.intp]  # positions in its cast; the one past the end is anyone else
Codes = NDArray[np.intp]  # rows of a table
Counts = NDArray[np.intp]
Flags = NDArray[np.bool_]
States = NDArray[np.int8]  # [words, width]: see `text.states`
