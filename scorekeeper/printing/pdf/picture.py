"""Turns a PDF into a picture. Only the worker process imports this."""

import io
from contextlib import closing
from math import ceil

from PIL import Image
from pypdfium2 import PdfDocument

from scorekeeper.errors import TooLarge
from scorekeeper.printing.pdf.picture_limit import MAX_PICTURE_PAGES, TOO_LONG_FOR_A_PICTURE

_PIXELS_PER_POINT = 2  # 1,224 pixels across Letter, which reads well on a phone and is small enough to send


def draw_pages(pdf: bytes, first_only: bool) -> bytes:
    """Returns a PNG of the pages, one under another. Raises TooLarge."""
    with closing(PdfDocument(pdf)) as document:
        count = 1 if first_only else len(document)
        if count > MAX_PICTURE_PAGES:
            raise TooLarge(TOO_LONG_FOR_A_PICTURE)
        width, height = (ceil(points * _PIXELS_PER_POINT) for points in document.get_page_size(0))
        picture = Image.new("RGB", (width, height * count))
        for index in range(count):
            picture.paste(document[index].render(scale=_PIXELS_PER_POINT).to_pil(), (0, height * index))
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
