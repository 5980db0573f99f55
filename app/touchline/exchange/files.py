"""Finds the match files under some paths and reads them one by one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from touchline.errors import Refused
from touchline.exchange import providers, sheets, sportscode, statsbomb, wyscout, wyscout_v3
from touchline.exchange.draft import Draft
from touchline.exchange.formats import SUFFIXES, format_of, pair_up

Result = TypeVar("Result")


class MatchFiles:
    """A bad file does not stop the others: it comes out as a refusal that names it."""

    def __init__(self, paths: Sequence[Path], name: Callable[[Path], str] = str) -> None:
        self._name = name
        self._problems: list[Refused] = []
        self._found: dict[str, list[Path]] = defaultdict(list)
        given = dict.fromkeys(file for path in paths for file in self._files_in(path.resolve()))
        for path in given:
            if kind := self._try(path, format_of):
                self._found[kind].append(path)
        self._mains = {
            path: kind for kind, files in self._found.items() if " " not in kind for path in files
        }
        if not self._mains and not self._problems:
            raise Refused(name(paths[0]), "it describes a match but has no events; give those too")
        nearby = {folder for file in self._found["wyscout"] for folder in file.parents[:2]}
        beside = {path for folder in nearby for path in folder.glob("[mM]atches*.json")}
        self._found["wyscout matches"] += sorted(beside - set(given))
        self._wyscout = self._listings("wyscout matches", wyscout.read_listings)
        self._statsbomb = self._listings("statsbomb matches", statsbomb.read_listings)
        self._companions = {
            other: pair_up(self._found[kind], self._found[other])
            for kind, provider in providers.PROVIDERS.items()
            for other in provider.companions
        }

    def __len__(self) -> int:
        return len(self._problems) + len(self._mains)

    def __iter__(self) -> Iterator[Draft | Refused]:
        yield from self._problems
        for path, kind in self._mains.items():
            try:
                drafts = self._explained(path, partial(self._read, kind))
            except Refused as refusal:
                yield refusal
                continue
            for number, draft in enumerate(drafts, start=1):
                draft.label = self._name(path) + (f", match {number}" if drafts[1:] else "")
                empty = Refused(draft.label, "it has no action in normal or extra time")
                yield draft if draft.events else empty

    def _read(self, kind: str, path: Path) -> list[Draft]:
        match kind:
            case "sheet":
                return sheets.read_sheet(path)
            case "sportscode":
                return sportscode.read_timeline(path)
            case "wyscout":
                return [wyscout.read_match(path, self._wyscout)]
            case "wyscout3":
                return [wyscout_v3.read_match(path)]
            case "statsbomb":
                return [statsbomb.read_match(path, self._statsbomb)]
        beside = {other: pairs[path] for other, pairs in self._companions.items() if path in pairs}
        return [providers.read_match(kind, path, beside)]

    def _listings(self, kind: str, read: Callable[[Path], dict[int, Result]]) -> dict[int, Result]:
        found = (self._try(path, read) or {} for path in self._found[kind])
        return {match_id: one for listings in found for match_id, one in listings.items()}

    def _files_in(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path]
        files = sorted(
            file
            for file in path.rglob("*")
            # Excel keeps a `~$` file beside one that is open.
            if file.suffix.lower() in SUFFIXES
            and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        )
        if not files:
            cause = f"it holds no file ending in {', '.join(SUFFIXES)}; unpack any archive first"
            self._problems.append(Refused(self._name(path), cause))
        return files

    def _try(self, path: Path, read: Callable[[Path], Result]) -> Result | None:
        try:
            return self._explained(path, read)
        except Refused as refusal:
            self._problems.append(refusal)
            return None

    def _explained(self, path: Path, read: Callable[[Path], Result]) -> Result:
        try:
            return read(path)
        except OSError as error:
            cause = error.strerror or str(error)
        except ValidationError as error:
            cause = str(Refused.invalid(error.errors(), "file"))
        except Refused as refusal:
            raise refusal.of_file(self._name(path)) from None
        except UnicodeDecodeError:
            cause = "it is not UTF-8 text; from Excel, save it as xlsx or as CSV UTF-8"
        raise Refused(self._name(path), cause)
