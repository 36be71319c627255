"""Turns HTML into PDF. Only the worker process imports this: it is large, and it needs Pango."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from weasyprint import CSS, HTML, URLFetcher
from weasyprint.text.fonts import FontConfiguration

from scorekeeper.printing.pdf.fonts import font_face_rules

_FONTS = FontConfiguration()
_NO_FETCHING = URLFetcher(allowed_protocols=())  # the default would embed this computer's files
_UNNUMBERED = "@page { @bottom-right { content: none !important } }"
_NO_FOOTER_TITLE = "@page { @bottom-left { content: '' } }"  # the chunks' pages already have it
_ONLY_STAMPS_FOOTER = "body { string-set: none }"


@lru_cache(maxsize=16)
def _stylesheet(css: str) -> CSS:
    _load_paper_fonts()
    return CSS(string=css, font_config=_FONTS, url_fetcher=_NO_FETCHING)


@cache
def _load_paper_fonts() -> None:
    """Parsing the rules adds their fonts to `_FONTS`. No document is given this fetcher."""
    CSS(string=font_face_rules(), font_config=_FONTS, url_fetcher=URLFetcher(allowed_protocols=("file",)))


def render(html: str, css: str) -> bytes:
    page = HTML(string=html, url_fetcher=_NO_FETCHING)
    pdf: bytes = page.write_pdf(stylesheets=[_stylesheet(css)], font_config=_FONTS)
    return pdf


def render_first_that_fits(versions: Sequence[str], css: str, most_pages: int) -> bytes:
    """Returns the first version of a document that takes at most so many pages, or else the last."""
    for html in versions:
        page = HTML(string=html, url_fetcher=_NO_FETCHING)
        document = page.render(stylesheets=[_stylesheet(css)], font_config=_FONTS)
        if len(document.pages) <= most_pages:
            break
    pdf: bytes = document.write_pdf()
    return pdf


def draw_picture(pdf: bytes, first_page_only: bool) -> bytes:
    from scorekeeper.printing.pdf.picture import draw_pages  # most workers never need PDFium

    return draw_pages(pdf, first_page_only)


def render_copies(html: str, stamps: Sequence[str], empty_html: str, css: str) -> bytes:
    """Lays a document out once, and returns a copy of it under each stamp, which also sets its footer."""
    from scorekeeper.printing.pdf.copies import count_pages, lay_under  # most workers never need pypdf

    original = render(html, css + _NO_FOOTER_TITLE)
    later_pages = '<div class="page"></div>' * (count_pages(original) - 1)
    stamped_html = empty_html + "".join(stamp + later_pages for stamp in stamps)
    return lay_under(original, render(stamped_html, css + _UNNUMBERED + _ONLY_STAMPS_FOOTER))


def render_chunk(html: str, css: str, target: Path) -> None:
    """Writes one chunk of a long document to a file.

    Its pages get their numbers in `join_chunks`, once the total is known.
    """
    target.write_bytes(render(html, css + _UNNUMBERED))


def join_chunks(chunks: Sequence[Path], empty_html: str, css: str, target: Path) -> None:
    """Joins the chunks, and lays a run of empty, numbered pages over them."""
    from pypdf import PdfReader, PdfWriter  # most workers never need it

    document = PdfWriter()
    for chunk in chunks:
        document.append(chunk)
    blanks = '<div style="break-after: page"></div>' * len(document.pages)
    numbers_pdf = render(empty_html + blanks, css + _NO_FOOTER_TITLE)
    numbers = PdfReader(io.BytesIO(numbers_pdf))
    for page, number in zip(document.pages, numbers.pages, strict=True):
        page.merge_page(number)
        page.compress_content_streams()
    document.add_metadata(numbers.metadata or {})
    document.write(target)
