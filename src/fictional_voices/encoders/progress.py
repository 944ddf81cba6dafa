"""A progress bar with the time left, over parts of known size."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress


@contextmanager
def progress_bar(
    label: str, sizes: Mapping[str, int]
) -> Iterator[Callable[[str], Callable[[float], None]]]:
    """Yields `start(part)`, which gives a function to call with the fraction of it done."""
    console = Console(stderr=True)
    before = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=sum(sizes.values()))

        def start(part: str) -> Callable[[float], None]:
            bar.update(task, completed=before[part], description=escape(f"{label} {part}"))
            left = bar.tasks[0].time_remaining

            def advance(fraction: float) -> None:
                bar.update(task, completed=before[part] + fraction * sizes[part])

            if left and left > 20 and not console.is_terminal:  # a log gets a line a part
                console.print(f"{label} {part}: about {left:.0f} s left", markup=False)
            return advance

        yield start
