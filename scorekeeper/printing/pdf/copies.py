"""Repeats one PDF's pages under those of another, storing each only once."""

from io import BytesIO
from itertools import cycle

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, PdfObject


def count_pages(pdf: bytes) -> int:
    return len(PdfReader(BytesIO(pdf)).pages)


def lay_under(original: bytes, stamps: bytes) -> bytes:
    """Returns the pages of `stamps`, which has only text, with the original's under them over and over."""
    document = PdfWriter(clone_from=BytesIO(stamps))
    forms = {}
    for number, page in enumerate(PdfReader(BytesIO(original)).pages):
        forms[NameObject(f"/Original{number}")] = _as_form(page, document)
    for page, name in zip(document.pages, cycle(forms)):
        resources = page["/Resources"]
        assert isinstance(resources, DictionaryObject)
        resources[NameObject("/XObject")] = DictionaryObject(forms)
        content = ContentStream(page.get_contents(), document)
        content.set_data(f"{name} Do\n".encode() + content.get_data())
        page.replace_contents(content)
    output = BytesIO()
    document.write(output)
    return output.getvalue()


def _as_form(page: PageObject, document: PdfWriter) -> PdfObject | None:
    """Adds the page to the document as a form, which is PDF's word for a drawing that pages can share."""
    form = page["/Contents"].clone(document)
    assert isinstance(form, DictionaryObject)
    form[NameObject("/Subtype")] = NameObject("/Form")
    form[NameObject("/BBox")] = page.mediabox
    form[NameObject("/Resources")] = page["/Resources"].clone(document)
    return form.indirect_reference
