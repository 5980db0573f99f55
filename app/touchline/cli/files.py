"""The command that imports match files."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from touchline.errors import Refused

app = typer.Typer()


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(help="Wyscout v2 files, or folders of them.")],
    kickoff: Annotated[
        str | None, typer.Option(help="ISO date and time, if no matches file has it.")
    ] = None,
    home: Annotated[
        str | None, typer.Option(help="The home team's name; goes with --kickoff.")
    ] = None,
) -> None:
    """Import matches. Importing a file again changes nothing."""
    from rich.console import Console
    from rich.progress import track

    from touchline.exchange.files import MatchFiles
    from touchline.exchange.saving import save
    from touchline.exchange.wyscout import Supplied
    from touchline.settings import load_settings
    from touchline.store.database import open_database

    if (kickoff is None) != (home is None):
        raise Refused("--kickoff", "it and --home go together")
    files = MatchFiles(paths, Supplied(kickoff, home) if kickoff and home else None)
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    tally = Counter(imported=0)
    with open_database(load_settings()) as database:
        for match in track(files, "Importing", total=len(files), console=console):
            if isinstance(match, Refused):
                tally["refused"] += 1
                console.print(f"Refused {match}")
                continue
            tally[save(database, match)] += 1
            if mismatch := match.score_mismatch():
                console.print(mismatch)
    typer.echo(", ".join(f"{number} {outcome}" for outcome, number in tally.items()))
    raise typer.Exit(1 if tally["refused"] else 0)
