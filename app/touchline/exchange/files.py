"""Finds the match files under some paths and reads them one by one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from touchline.errors import Refused
from touchline.exchange import wyscout
from touchline.exchange.saving import ImportedMatch

MAX_FILE_MB = 50

Result = TypeVar("Result")


class MatchFiles:
    """A bad file does not stop the others: it comes out as a refusal that names it."""

    def __init__(self, paths: Sequence[Path], supplied: wyscout.Supplied | None = None) -> None:
        self._supplied = supplied
        self._problems: list[Refused] = []
        found = dict.fromkeys(file for path in paths for file in self._files_in(path.resolve()))
        self._files = [file for file in found if not wyscout.is_matches_file(file)]
        if supplied and len(self._files) > 1:
            raise Refused(
                "--kickoff", f"it describes one match, but {len(self._files)} files were found"
            )
        nearby = {folder for file in self._files for folder in file.parents[:2]}
        beside = (path for folder in nearby for path in folder.glob("[mM][aA]*"))
        self._listings: dict[int, wyscout.Listing] = {}
        for path in sorted(filter(wyscout.is_matches_file, {*found, *beside})):
            listed = _read(path, partial(wyscout.read_listings, path))
            if isinstance(listed, Refused):
                self._problems.append(listed)
            else:
                self._listings |= listed
        if not self._files and not self._problems:
            raise Refused(str(paths[0]), "a matches file has no events; give the events files too")

    def __len__(self) -> int:
        return len(self._problems) + len(self._files)

    def __iter__(self) -> Iterator[ImportedMatch | Refused]:
        yield from self._problems
        for path in self._files:
            yield _read(
                path, lambda content: wyscout.read_match(content, self._listings, self._supplied)
            )

    def _files_in(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path]
        files = sorted(
            file
            for file in path.rglob("*.[jJ][sS][oO][nN]")
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        )
        if not files:
            self._problems.append(
                Refused(str(path), "it holds no .json file; unpack any archive first")
            )
        return files


def _read(path: Path, parse: Callable[[str], Result]) -> Result | Refused:
    try:
        if path.suffix.lower() in (".xz", ".gz", ".tar", ".zip", ".tgz"):
            return Refused(str(path), "it is an archive; unpack it, and import the folder")
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            return Refused(str(path), f"it is larger than the limit of {MAX_FILE_MB} MB")
        return parse(path.read_text("utf-8-sig"))
    except OSError as error:
        cause = error.strerror or str(error)
    except ValidationError as error:
        cause = f"not a Wyscout v2 file that we can read: {Refused.invalid(error.errors(), 'file')}"
    except Refused as refusal:
        cause = str(refusal)
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text"
    return Refused(str(path), cause)
