"""Reads uploaded files in another process, so that tagging never waits for a parser."""

import re
import shutil
import threading
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from touchline.children import Child, Lost
from touchline.errors import Refused
from touchline.exchange.draft import Draft
from touchline.exchange.files import MatchFiles

LONGEST_READ_S = 300.0


class UploadReader:
    """One upload at a time, which bounds the memory that they take."""

    def __init__(self) -> None:
        self._child, self._turn = Child(), threading.Lock()
        self.close = self._child.close

    def read(self, uploads: Iterable[tuple[str, BinaryIO]]) -> list[Draft | Refused]:
        with TemporaryDirectory(prefix="touchline-upload-") as folder, self._turn:
            paths = [_kept(Path(folder), name, content) for name, content in uploads]
            try:
                return self._child.call(LONGEST_READ_S, _read, paths)
            except Lost:
                raise Refused("files", "reading them failed; try fewer at a time") from None


def _kept(folder: Path, given: str, content: BinaryIO) -> Path:
    name = re.sub(r"[^\w .-]", "_", re.split(r"[/\\]", given)[-1])[-60:].strip(". ") or "file"
    # One folder down, so that nothing outside counts as a matches file nearby.
    path = folder / "files" / name
    while path.exists():
        path = path.with_stem(path.stem + "_")
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    return path


def _read(paths: list[Path]) -> list[Draft | Refused]:
    return list(MatchFiles(paths, attrgetter("name")))
