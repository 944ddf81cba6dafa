"""`voices review`."""

from typing import Annotated

import typer

from fictional_voices.cli.options import BookFolderOption, EncoderOption, Novel


def review(
    book: Novel,
    out: BookFolderOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any that is free.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, or only print its address.")] = True,
    encoder: EncoderOption = None,
) -> None:
    """Correct a book's speakers and cast in your browser."""
    import threading
    import webbrowser

    from fictional_voices.attribution.readable import read_book
    from fictional_voices.review.server import serve
    from fictional_voices.workflows.attribute import choose_folder
    from fictional_voices.workflows.review import BookJobs

    text = read_book(book)
    jobs = BookJobs(out or choose_folder(book, text), book, text, encoder)
    for note in jobs.prepare():
        print(note)

    def announce(address: str) -> None:
        print(f"Open {address}", flush=True)
        print(f"Each edit is saved at once in {jobs.out}. Press Ctrl+C to stop.", flush=True)
        if browser:  # in a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(jobs, port, announce)
