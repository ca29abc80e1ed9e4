"""A stream of blocks to batches of whole records."""

import logging
from collections.abc import Iterator
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.files import READ_ERRORS
from mentionvec.io.text import MAX_LINE
from mentionvec.pipeline.corpus.blocks import BLOCK_BYTES, read_blocks
from mentionvec.pipeline.corpus.formats import FORMATS, Format

log = logging.getLogger(__name__)


class CutShort(InputError):
    """A file ends too soon, as after a broken download."""


def cut_batches(
    path: Path, format_name: str, threads: int = 1, accept_truncated: bool | None = None
) -> Iterator[bytes]:
    """A file's whole records, about a megabyte at a time. `accept_truncated` is None where there is no such option."""
    form = FORMATS[format_name]
    cutter = RecordCutter(form)
    records = b""
    for records in cutter.cut(read_blocks(path, threads)):
        yield records
    if cutter.skipped:
        log.warning("%s: skipped %d pages or lines of over %d MB", path, cutter.skipped, MAX_LINE // 10**6)
    if cutter.fault:
        message = f"{path}: the file is {cutter.fault}"
        title = form.last_title(records)
        if title:
            message += f"; its last whole page is {title!r}"
        if accept_truncated is None:
            raise CutShort(f"{message}. Fetch it again")
        if not accept_truncated:
            raise CutShort(
                f"{message}. Fetch it again, or keep its whole pages with --accept-truncated "
                "(in the workflow, corpus.accept_truncated)"
            )
        log.warning(message)
    elif not records:
        raise InputError(f"{path}: the file holds no articles")


class RecordCutter:
    """Cuts a stream between records, skips those that are too long, and notes whether any was incomplete."""

    def __init__(self, form: Format) -> None:
        self._form = form
        self._pending = bytearray()
        self._skipping = False
        self.skipped = 0
        self.fault = ""

    def cut(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        form = self._form
        pending = self._pending
        try:
            for block in blocks:
                yield from self._add(block)
            if pending and not form.record_start:
                yield from self._add(form.record_end)  # a last line needs no line break
        except READ_ERRORS as error:
            self.fault = f"damaged or cut short ({error})"
        end = pending.rfind(form.record_end)
        if end >= 0:
            yield self._take(end + len(form.record_end))
        rest = pending.strip()
        if self._skipping or not (rest.endswith(form.file_end) if form.file_end else not rest):
            self.fault = self.fault or "cut short"

    def _add(self, block: bytes) -> Iterator[bytes]:
        """Take in a block, and yield batches. They are cut at fixed sizes, so that they don't depend on the blocks."""
        pending = self._pending
        tag = self._form.record_end
        most = BLOCK_BYTES + MAX_LINE
        searched = len(pending) - len(tag)
        pending += block
        while not self._skipping or self._skip():
            end = pending.find(tag, max(BLOCK_BYTES, searched), most)
            if end >= 0:
                size = end + len(tag)
                yield self._take(size - self._form.unfinished_end(bytes(pending[BLOCK_BYTES // 2 : size])))
            elif len(pending) < most:
                return
            elif size := self._last_break(most):
                yield self._take(size)
            else:
                self._skipping = True
                self.skipped = self.skipped + 1
            searched = 0

    def _last_break(self, before: int) -> int:
        for mark in (self._form.record_end, *self._form.other_breaks):
            start = self._pending.rfind(mark, 0, before)
            if start >= 0:
                return start + len(mark)
        return 0

    def _skip(self) -> bool:
        """Drop the pending part of a record that is too long, and say whether the record has ended."""
        tag = self._form.record_end
        end = self._pending.find(tag)
        self._skipping = end < 0
        del self._pending[: -len(tag) if self._skipping else end + len(tag)]
        return not self._skipping

    def _take(self, size: int) -> bytes:
        start_tag = self._form.record_start
        end_tag = self._form.record_end
        records = bytes(self._pending[:size])
        del self._pending[:size]
        if start_tag and records.count(start_tag) > records.count(end_tag):  # as after a restarted download
            self.fault = "cut short within a page, and then goes on"
        return records
