"""Answers a request with a PDF. A new PDF is one template and one route:

    @pages.get("/leagues/<key:key>/example.pdf")
    def example(key: str) -> Response:
        league = find_league(key)
        html = render_template("pdf/example.html", league=league)
        return pdf_response(f"{league.name} example", html)

The template is just what goes on the paper: it extends nothing, and is put inside pdf/base.html here.
It is built from the macros in templates/pdf/parts.html. One style sheet serves every PDF:
static/css/paper.css, followed by each paper's own rules in static/css/paper/.
`?paper=` and `?large=` are dealt with here; a template may ask `large_print()`.
Nothing is fetched, so a picture is inline SVG, such as `qr_svg(url)`. Use no style attribute: without
Pango the same HTML goes to the browser, whose content security policy would drop it.

A program gets the document where it asked. A browser is redirected to an address under /printing/, because
browsers print a page's address and people pass it on, and the one that was asked for may hold a private key.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

import segno
from flask import (
    Blueprint,
    Response,
    copy_current_request_context,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from scorekeeper.errors import Forbidden, Invalid, Problem
from scorekeeper.printing.layout.page import page_footer
from scorekeeper.printing.pdf.jobs import Job, clear_old_jobs, find_job, new_job
from scorekeeper.printing.pdf.worker import NoPango, worker
from scorekeeper.text.names import strip_invisible
from scorekeeper.web.support import assets
from scorekeeper.web.support.concurrency import LONG_PDFS, PDFS
from scorekeeper.web.support.downloads import download
from scorekeeper.web.support.error_pages import is_browser
from scorekeeper.web.support.paper_size import PAPERS, default_paper, remember_paper

pages = Blueprint("printing", __name__)
pages.record_once(lambda state: clear_old_jobs(state.app.config["SETTINGS"].printing))
pages.add_app_template_global(default_paper)
pages.add_app_template_global(page_footer)

_STYLESHEET = "css/paper/bundle.css"
# The classes that ask a style sheet for less and less room.
_FITS = ("", "tight1", "tight1 tight2", "tight1 tight2 tight3", "tight1 tight2 tight3 tight4")


def pdf_response(title: str, html: str) -> Response:
    """Responds with a PDF of a few pages.

    `title` goes at the foot of each page and into the file's name.
    """
    page = _render_document(title, html)
    try:
        with PDFS.acquire():
            pdf = worker.render(page, _css())
    except NoPango as error:
        return _browser_print_response(error, title, [html])
    return _finished_pdf_response(pdf, title)


def one_page_response(title: str, html: str, most_pages: int | None = None) -> Response:
    """Responds with a PDF on `most_pages` if it can: by default one page, or two in large print.

    Until it fits, it is laid out again inside one more of the classes `tight1` to `tight4`.
    The paper's own rules say what each gives up. Give nothing a fixed height, which would hide an overflow.
    """
    try:
        with PDFS.acquire():
            pdf = _render_to_fit(title, html, most_pages)
    except NoPango as error:
        return _browser_print_response(error, title, [html])
    return _finished_pdf_response(pdf, title)


def picture_response(title: str, chunks: Sequence[str], first_page_only: bool = False) -> Response:
    """Responds with a short document as one PNG. A single chunk is fitted as by `one_page_response`."""
    with PDFS.acquire():
        if len(chunks) == 1:
            pdf = _render_to_fit(title, chunks[0])
        else:
            html = "".join(f'<div class="page">{chunk}</div>' for chunk in chunks)
            pdf = worker.render(_render_document(title, html), _css())
        png = worker.draw_picture(pdf, first_page_only)
    if not is_browser():
        return download(png, title, "png")
    job = _new_job(title, 1)
    job.picture.write_bytes(png)
    return _redirect_to_job("printing.picture", job)


def copies_response(title: str, html: str, stamps: Sequence[str], whole_copies: Iterable[str]) -> Response:
    """Responds with copies of a few pages that differ only by a stamp, at little more than the cost of one.

    A stamp is a `.page` that is printed over its copy's first. A browser that must do the printing cannot
    lay one page over another, so it gets `whole_copies`, which is read only then.
    """
    page, empty_document = _render_document(title, html), _render_document(title, "")
    try:
        with PDFS.acquire():
            pdf = worker.render_copies(page, stamps, empty_document, _css())
    except NoPango as error:
        return _browser_print_response(error, title, whole_copies)
    return _finished_pdf_response(pdf, title)


def long_pdf_response(title: str, chunks: Iterable[str], count: int) -> Response:
    """Responds with a PDF of any length. A program waits for it; a browser is shown progress first.

        chunks = (render_template("pdf/example.html", games=load(batch)) for batch in batches)
        return long_pdf_response(f"{league.name} season", chunks, len(batches))

    Each chunk starts a new page, and should make about five: a score sheet that is asked for meanwhile
    waits for one chunk. `chunks` is read lazily, perhaps in another thread, where the request, `url_for`
    and the store still work; so check the key before calling this. `count` only scales the progress bar.
    """
    empty_document, css = _render_document(title, ""), _css()
    with ExitStack() as cleanup:
        cleanup.enter_context(LONG_PDFS.acquire())
        with PDFS.acquire():
            try:
                # Finds out whether there is Pango, before any chunk is used up.
                worker.render(empty_document, css)
            except NoPango as error:
                return _browser_print_response(error, title, chunks)
            job = _new_job(title, count)
            documents = (_render_document(title, html) for html in chunks)
            if not is_browser():
                cleanup.callback(job.remove)
                job.run(documents, empty_document, css)
                return _pdf_download(job.pdf.read_bytes(), title)
        long_pdf_slot = cleanup.pop_all()  # the thread releases it

    @copy_current_request_context
    def run_job() -> None:
        try:
            with long_pdf_slot:
                job.run(documents, empty_document, css)
        except Exception:
            current_app.logger.exception("A long PDF failed.")

    Thread(target=run_job, daemon=True).start()
    return _redirect_to_job("printing.progress", job)


@pages.get("/printing/<key:name>")
def progress(name: str) -> Response:
    """Shows a job's progress or, without Pango, its HTML for the browser to print."""
    job = find_job(_jobs_folder(), name)
    is_owner = session.get("csrf_token") == job.owner
    if job.page.exists():
        # This address is printed on every slip of a packet, and the packet scores every table.
        if not is_owner:
            raise Forbidden(
                "This page opens only in the browser that asked for it. Print it again from there."
            )
        return make_response(job.page.read_text("utf-8"), 503)
    done, ready, failure = job.chunks_done, job.pdf.exists(), job.failure
    page = render_template(
        "printing/progress.html", job=job, done=done, ready=ready, failure=failure, is_owner=is_owner
    )
    response = make_response(page, 503 if failure else 200)
    if not failure:
        response.headers["Refresh"] = f"0; url={url_for('printing.result', name=name)}" if ready else "1"
    return response


@pages.get("/printing/<key:name>.pdf")
def result(name: str) -> Response:
    job = find_job(_jobs_folder(), name)
    return _pdf_download(job.pdf.read_bytes(), job.title) if job.pdf.exists() else progress(name)


@pages.get("/printing/<key:name>.png")
def picture(name: str) -> Response:
    job = find_job(_jobs_folder(), name)
    return download(job.picture.read_bytes(), job.title, "png") if job.picture.exists() else progress(name)


@pages.app_template_global()
def large_print() -> bool:
    """Whether the request asks for large print."""
    return (
        query_choice("large", ("0", "1"), "For large print use large=1. Leave it out for normal print.")
        == "1"
    )


@pages.app_template_global()
def qr_svg(url: str) -> Markup:
    # Trying all eight masks was most of a packet's work in this process, and a random key suits any.
    code = segno.make(url, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, border=0, svgclass=None, lineclass=None))


def query_choice(name: str, allowed: tuple[str, ...], message: str) -> str:
    """Returns a query parameter, by default the first allowed value. Raises Invalid for one not allowed."""
    value = request.args.get(name, allowed[0]).lower()
    if value not in allowed:
        raise Invalid(Problem(name, message))
    return value


def _paper() -> str:
    return query_choice("paper", (default_paper(), *PAPERS), "The paper can be letter or a4.")


def _render_document(title: str, html: str, **browser_context: object) -> str:
    paper = _paper()
    page = render_template("pdf/base.html", title=title, content=Markup(html), paper=paper, **browser_context)
    # A direction mark, stored in a name or a note, would reverse its whole line.
    return strip_invisible(page)


def _render_to_fit(title: str, html: str, most_pages: int | None = None) -> bytes:
    versions = [_render_document(title, f'<div class="{fit}">{html}</div>') for fit in _FITS]
    return worker.render_first_that_fits(versions, _css(), most_pages or (2 if large_print() else 1))


def _css() -> str:
    return assets.files()[_STYLESHEET].decode()


def _browser_print_response(error: NoPango, title: str, chunks: Iterable[str]) -> Response:
    """Responds with the document as HTML, for the browser to print, when this server cannot make PDFs.

    Its status is 503, so that no program takes it for the PDF that it asked for.
    """
    if request.accept_mimetypes.best == "application/json":
        raise error
    html = "".join(f'<div class="page">{chunk}</div>' for chunk in chunks)
    page = _render_document(title, html, refusal=str(error), stylesheet=_STYLESHEET)
    if not is_browser():
        return make_response(page, 503)
    job = _new_job(title, 1)
    job.page.write_text(page, "utf-8")
    return _redirect_to_job("printing.progress", job)


def _finished_pdf_response(pdf: bytes, title: str) -> Response:
    if not is_browser():
        return _pdf_download(pdf, title)
    job = _new_job(title, 1)
    job.pdf.write_bytes(pdf)
    return _redirect_to_job("printing.result", job)


def _jobs_folder() -> Path:
    folder: Path = current_app.config["SETTINGS"].printing
    return folder


def _new_job(title: str, chunk_count: int) -> Job:
    generate_csrf()  # the forms' token is all that tells one browser from another
    return new_job(
        _jobs_folder(), title, chunk_count, request.script_root + request.full_path, session["csrf_token"]
    )


def _redirect_to_job(endpoint: str, job: Job) -> Response:
    remember_paper(_paper())  # only browsers come this way, so a program's requests stay independent
    return make_response(redirect(url_for(endpoint, name=job.folder.name), 303))


def _pdf_download(content: bytes, title: str) -> Response:
    return download(content, title, "pdf")
