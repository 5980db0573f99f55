"""Importing and exporting over REST, and the import page."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, File, Form, Query, Request, UploadFile
from fastapi.responses import Response
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from touchline.access.gate import needs
from touchline.errors import Refused
from touchline.exchange import exports
from touchline.exchange.draft import Details, Draft
from touchline.exchange.preview import Preview, preview
from touchline.exchange.saving import Outcome, save
from touchline.exchange.uploads import UploadReader
from touchline.exchange.video import Offsets
from touchline.matches.routes import NamedMatch
from touchline.matches.teams import list_teams
from touchline.web.problems import API, Problem
from touchline.web.responses import download
from touchline.web.services import Db, service
from touchline.web.templates import page

MAX_FILES = 500

router = APIRouter(tags=["import and export"], dependencies=[needs("read")])

_DETAILS = TypeAdapter(dict[str, Details])
_FILE: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {} for media_type in exports.MEDIA_TYPES.values()}}
}


class Previews(BaseModel):
    matches: list[Preview]
    refused: list[Problem]


class Saved(BaseModel):
    label: str
    id: str
    outcome: Outcome


class Imported(BaseModel):
    matches: list[Saved]
    refused: list[Problem]


class Upload:
    def __init__(
        self,
        reader: Annotated[UploadReader, service("upload_reader")],
        files: Annotated[list[UploadFile], File(max_length=MAX_FILES)],
        details: Annotated[
            str, Form(description="JSON: for each match's `label`, what its file lacks")
        ] = "{}",
    ) -> None:
        try:
            self.details = _DETAILS.validate_json(details)
        except ValidationError as error:
            raise Refused.invalid(error.errors(), "details") from None
        read = reader.read((file.filename or "", file.file) for file in files)
        self.drafts = [one for one in read if isinstance(one, Draft)]
        self.refused = [Problem(**one.body()) for one in read if isinstance(one, Refused)]


def _known_names(
    database: Db, reference: Annotated[list[str], service("reference_teams")]
) -> list[str]:
    with database.read() as connection:
        return sorted({*reference, *(team.name for team in list_teams(connection))})


KnownNames = Annotated[list[str], Depends(_known_names)]


@router.post(f"{API}/imports/preview", dependencies=[needs("write")])
def preview_files(
    upload: Annotated[Upload, Depends()], database: Db, names: KnownNames
) -> Previews:
    """Says what is in the files, and saves nothing."""
    with database.read() as connection:
        found = [
            preview(connection, draft, upload.details.get(draft.label, Details()), names)
            for draft in upload.drafts
        ]
    return Previews(matches=found, refused=upload.refused)


@router.post(f"{API}/imports", dependencies=[needs("write")])
def import_files(upload: Annotated[Upload, Depends()], database: Db) -> Imported:
    """Saves each match whole or not at all. One that is refused does not stop the others."""
    done = Imported(matches=[], refused=upload.refused)
    for draft in upload.drafts:
        try:
            outcome, match_id = save(
                database, draft.complete(upload.details.get(draft.label, Details()))
            )
            done.matches.append(Saved(label=draft.label, id=match_id, outcome=outcome))
        except Refused as refusal:
            done.refused.append(Problem(**refusal.body()))
    return done


@router.get(f"{API}/imports/template", response_class=Response, responses=_FILE)
def template(
    what: Literal["events", "aggregates"] = "events", format: Literal["csv", "xlsx"] = "csv"
) -> Response:
    content = exports.template(what, format)
    return download([content], f"touchline-{what}.{format}", exports.MEDIA_TYPES[format])


class Wanted(BaseModel):
    what: exports.What = "events"
    format: exports.Format | None = Field(default=None, description="By default CSV, if it can be")
    offset: Offsets = []


@router.get(f"{API}/matches/{{match_id}}/export", response_class=Response, responses=_FILE)
def export(match: NamedMatch, database: Db, wanted: Annotated[Wanted, Query()]) -> Response:
    format = wanted.format or exports.FORMATS[wanted.what][0]
    parts = exports.export(database, [match], wanted.what, format, wanted.offset)
    name = exports.file_name(match, wanted.what, format)
    return download(parts, name, exports.MEDIA_TYPES[format])


@router.get("/import", include_in_schema=False, dependencies=[needs("write")])
def import_page(request: Request, names: KnownNames) -> Response:
    return page(request, "import.html", names=names)
