"""Turns HTML into PDF. Only the worker process imports this: it is large, and it needs Pango."""

import gc
import io
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from weasyprint import CSS, HTML, URLFetcher
from weasyprint.text.fonts import FontConfiguration

_FONTS = FontConfiguration()
_NO_FETCHING = URLFetcher(allowed_protocols=())  # the default would embed this computer's files
_UNNUMBERED = "@page { @bottom-right { content: '' } }"

gc.freeze()  # all that is loaded by now stays, so sweeping it again and again would be wasted


@lru_cache(maxsize=16)
def _stylesheet(css: str) -> CSS:
    return CSS(string=css, font_config=_FONTS, url_fetcher=_NO_FETCHING)


def render(html: str, css: str) -> bytes:
    page = HTML(string=html, url_fetcher=_NO_FETCHING)
    pdf: bytes = page.write_pdf(stylesheets=[_stylesheet(css)], font_config=_FONTS)
    return pdf


def render_chunk(html: str, css: str, target: Path) -> None:
    """Part of a long document. Its pages get their numbers in `bind`, once the total is known."""
    target.write_bytes(render(html, css + _UNNUMBERED))


def bind(chunks: Sequence[Path], empty_html: str, css: str, target: Path) -> None:
    """Joins the chunks, and lays a run of empty, numbered pages over them."""
    from pypdf import PdfReader, PdfWriter  # most workers never need it

    book = PdfWriter()
    for chunk in chunks:
        book.append(chunk)
    blanks = '<div style="break-after: page"></div>' * len(book.pages)
    numbers = PdfReader(
        io.BytesIO(render(empty_html + blanks, css + "@page { @bottom-left { content: '' } }"))
    )
    for page, number in zip(book.pages, numbers.pages, strict=True):
        page.merge_page(number)
        page.compress_content_streams()
    book.add_metadata(numbers.metadata or {})
    book.write(target)
