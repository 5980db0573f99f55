"""Reads uploaded files in another process, so that tagging never waits for a parser."""

import re
import shutil
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from touchline.errors import Refused
from touchline.exchange.draft import Draft
from touchline.exchange.files import MatchFiles


def read_uploads(uploads: Iterable[tuple[str, BinaryIO]]) -> list[Draft | Refused]:
    with TemporaryDirectory(prefix="touchline-upload-") as folder:
        paths = []
        for given, content in uploads:
            name = (
                re.sub(r"[^\w .-]", "_", re.split(r"[/\\]", given)[-1])[-60:].strip(". ") or "file"
            )
            # One folder down, so that nothing outside counts as a matches file nearby.
            path = Path(folder, "files", name)
            while path.exists():
                path = path.with_stem(path.stem + "_")
            path.parent.mkdir(exist_ok=True)
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
            paths.append(path)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            try:
                return pool.submit(_read, paths).result()
            except BrokenExecutor:
                raise Refused("files", "reading them failed; try fewer at a time") from None


def _read(paths: list[Path]) -> list[Draft | Refused]:
    return list(MatchFiles(paths, attrgetter("name")))
