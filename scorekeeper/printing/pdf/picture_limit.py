"""How long a picture may be, which both the server and the worker check."""

MAX_PICTURE_PAGES = 6
TOO_LONG_FOR_A_PICTURE = f"A picture holds {MAX_PICTURE_PAGES} pages at most. Go back and save this as a PDF."
