"""PDF and Word."""

from contextlib import closing
from pathlib import Path
from typing import IO, Any, cast
from zipfile import ZipFile

from mentionvec.core.errors import InputError
from mentionvec.io.files import open_binary
from mentionvec.pipeline.corpus.running_heads import without_running_heads
from mentionvec.pipeline.corpus.wrapping import paragraphs_of

_MOST_WORD_BYTES = 256_000_000  # of a Word file's XML
_LEAST_LETTERS_A_PAGE = 15  # a scan may have a stamp or a page number as text
_PDF_MARKS = str.maketrans(
    {"\ufffe": "-\n", "\x02": "-\n", "\r": None, "\0": None}  # the first two are PDFium's marks of a broken word
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}  # the ligatures of TeX's bitmap fonts
)
_NOT_PROSE_STYLES = ("TOC", "Bibliography", "EndNoteBibliography")


def pdf_paragraphs(path: Path) -> list[str]:
    import pypdfium2

    try:
        with open_binary(path) as file, closing(pypdfium2.PdfDocument(file)) as document:
            pages = [_text_of(page) for page in document]
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{path}: the PDF is damaged or needs a password ({error})") from error
    text = without_running_heads(pages)
    if sum(map(str.isalpha, text)) < _LEAST_LETTERS_A_PAGE * len(pages):
        raise InputError(f"{path}: the PDF has no text, as in a scan; run OCR on it first")
    return list(paragraphs_of(text))


def _text_of(page: Any) -> str:
    with closing(page), closing(page.get_textpage()) as text:
        return str(text.get_text_range().translate(_PDF_MARKS))


def word_paragraphs(path: Path) -> list[str]:
    """Those of the body and its tables. Headers, footers and notes lie in other parts of the file."""
    import docx

    with open_binary(path) as file:
        try:
            size = sum(part.file_size for part in ZipFile(file).infolist() if part.filename.endswith(".xml"))
            body = docx.Document(cast(IO[bytes], file)).element.body if size <= _MOST_WORD_BYTES else None
        except Exception as error:  # the library passes on whatever its XML and ZIP readers raise
            raise InputError(f"{path}: not a Word document in .docx, or a damaged one ({error})") from error
    if body is None:
        raise InputError(f"{path}: the document has over {_MOST_WORD_BYTES // 10**6} MB of XML; split it")
    return [
        "".join(run.text for run in paragraph.xpath("w:r | w:*/w:r | w:sdt/w:sdtContent/w:r"))
        for paragraph in body.xpath(".//w:p[not(ancestor::*[local-name() = 'Fallback'])]")
        if not (paragraph.style or "").startswith(_NOT_PROSE_STYLES)
    ]
