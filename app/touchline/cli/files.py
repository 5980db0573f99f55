"""Commands that import and export match files."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from touchline.cli.database import Overwrite, opened
from touchline.errors import Refused

if TYPE_CHECKING:
    from touchline.exchange.preview import Preview

app = typer.Typer()

Offsets = Annotated[
    list[str] | None,
    typer.Option("--offset", help="A kick-off in the video, such as 48:30; once for each period."),
]


def _option(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(help=help, rich_help_panel="What a file lacks")
    return option


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(help="Event files, or folders of them.")],
    show: Annotated[
        bool, typer.Option("--preview", help="Show teams, date and score, and save nothing.")
    ] = False,
    kickoff: Annotated[str | None, _option("ISO date and time.")] = None,
    home: Annotated[str | None, _option("The home team, by the file's name for it.")] = None,
    away: Annotated[str | None, _option("The away team.")] = None,
    score: Annotated[str | None, _option("The final score, such as 2-1.")] = None,
    half_time: Annotated[str | None, _option("The score at half-time.")] = None,
    competition: Annotated[str | None, _option("The competition.")] = None,
    team: Annotated[list[str] | None, _option("'File's name=your name'. Repeatable.")] = None,
    offsets: Offsets = None,
) -> None:
    """Import matches. Importing a file again changes nothing."""
    from rich.console import Console
    from rich.progress import track

    from touchline.exchange.draft import Details
    from touchline.exchange.files import MatchFiles
    from touchline.exchange.preview import preview
    from touchline.exchange.saving import save
    from touchline.matches.teams import list_teams
    from touchline.web.fields import checked

    given = {
        "kickoff": kickoff,
        "home": home,
        "away": away,
        "competition": competition,
        "score": _goals(score),
        "half_time": _goals(half_time),
        "offsets": offsets or [],
        "names": dict(pair.partition("=")[::2] for pair in team or ()),
    }
    details, files = checked(Details, given, "options"), MatchFiles(paths)
    drafts = list(files) if kickoff or score else files
    if drafts is not files and sum(not isinstance(one, Refused) for one in drafts) > 1:
        raise Refused(
            "--kickoff" if kickoff else "--score", "it is of one match, but there are more"
        )
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    tally = Counter({"previewed" if show else "imported": 0})
    with opened() as database:
        with database.read() as connection:
            names = [known.name for known in list_teams(connection)] if show else []
        for draft in track(drafts, "Importing", len(drafts), console=console, disable=show):
            try:
                if isinstance(draft, Refused):
                    raise draft
                if show:
                    with database.read() as connection:
                        typer.echo(_describe(preview(connection, draft, details, names)))
                    tally["previewed"] += 1
                    continue
                match = draft.complete(details)
                tally[save(database, match)[0]] += 1
                for note in filter(None, [*draft.notes, match.score_mismatch()]):
                    console.print(f"{draft.label}: {note}")
            except Refused as refusal:
                tally["refused"] += 1
                console.print(f"Refused {refusal}")
    typer.echo(", ".join(f"{number} {outcome}" for outcome, number in tally.items()))
    raise typer.Exit(1 if tally["refused"] else 0)


def _goals(score: str | None) -> list[str] | None:
    return re.split("[-–:]", score) if score else None


def _describe(match: "Preview") -> str:
    home, away = (team.known_as or team.name or "?" for team in (match.home, match.away))
    score = "–".join(map(str, match.score or "??"))
    day = f"{match.kickoff:%Y-%m-%d}" if match.kickoff else "no date"
    lines = [f"{match.label}: {day}, {home} {score} {away}, {match.events} events", *match.notes]
    lines += [
        f"for the known team, add --team {f'{team.name}={name}'!r}"
        for team in (match.home, match.away)
        for name in team.suggestions
    ]
    lines += [f"needs --{name.removesuffix('s')}" for name in match.lacks]
    return "\n  ".join(lines + ([f"would be {match.outcome}"] if match.outcome else []))


@app.command()
def export(
    out: Annotated[
        Path,
        typer.Argument(help="A .csv, .xlsx, .xml or .jsonl file, or a folder for one a match."),
    ],
    ids: Annotated[
        list[str] | None, typer.Option("--match", help="Repeatable.", show_default="every match")
    ] = None,
    what: Literal["events", "aggregates", "moments", "frames"] = "events",
    format: Annotated[
        Literal["csv", "xlsx", "xml", "jsonl"] | None, typer.Option(help="For a folder.")
    ] = None,
    offsets: Offsets = None,
    overwrite: Overwrite = False,
) -> None:
    """Write events, zone counts, dangerous moments or recorded frames to files."""
    from rich.console import Console
    from rich.progress import track

    from touchline.exchange import exports
    from touchline.exchange.draft import Details
    from touchline.matches.fixtures import get_match, list_matches
    from touchline.web.fields import checked

    starts = checked(Details, {"offsets": offsets or []}, "options").offsets
    by_name = next((one for one in exports.MEDIA_TYPES if out.suffix.lower() == f".{one}"), None)
    kind = by_name or format or exports.FORMATS[what][0]
    with opened() as database:
        with database.read() as connection:
            matches = [get_match(connection, one) for one in ids or ()]
            matches = matches or list_matches(connection, 2**31 - 1, 0).items
        if not matches:
            raise Refused("database", "it holds no match")
        files = (
            {out: matches}
            if by_name
            else {out / exports.file_name(match, what, kind): [match] for match in matches}
        )
        if not overwrite and (there := next(filter(Path.exists, files), None)):
            raise Refused(str(there), "it exists; add --overwrite to replace it")
        for path, held in track(files.items(), "Exporting", console=Console(stderr=True)):
            parts = exports.export(database, held, what, kind, starts)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                file.writelines(parts)
    typer.echo(f"{len(matches)} exported to {out}")
