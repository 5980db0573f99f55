"""Commands that fit and evaluate the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from touchline.cli.database import opened
from touchline.errors import Refused

if TYPE_CHECKING:
    from touchline.exchange.saving import ImportedMatch

app = typer.Typer()

Out = Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")]


@app.command()
def reference(
    paths: Annotated[list[Path], typer.Argument(help="Wyscout v2 files, or folders of them.")],
    out: Out,
) -> None:
    """Build the half-time reference library, and fit the forecast on it."""
    from touchline.halftime.forecast import Forecaster
    from touchline.halftime.reference import build_reference, save_reference

    games = build_reference(_read_matches(paths))
    out.mkdir(parents=True, exist_ok=True)
    save_reference(games, out)
    Forecaster.fit(games).save(out)
    typer.echo(f"{len(games)} games written to {out}")


@app.command()
def backtest(
    split: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], help="Fit before it, and test from it.", show_default="2018-02-01"
        ),
    ] = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(help="A competition not to test on. Repeatable.")
    ] = None,
) -> None:
    """Replay the library in date order, and score the forecasts and advice beside baselines."""
    from touchline.halftime.backtest import Backtest
    from touchline.halftime.library import LibraryCache

    with opened() as database, database.read() as connection:
        library = LibraryCache().current(connection)
    if unknown := set(leave_out or ()) - set(library.competitions):
        raise Refused(
            "--leave-out", f"{unknown.pop()} is none of: {', '.join(library.competitions)}"
        )
    start = split.replace(tzinfo=UTC) if split else datetime(2018, 2, 1, tzinfo=UTC)
    for line in Backtest(library, start, leave_out or ()).lines():
        typer.echo(line)


@app.command()
def train(
    data: Annotated[
        Path,
        typer.Argument(
            exists=True, help="A TOML list of tracking files, or a folder of snapshots."
        ),
    ],
    out: Out,
    steps: Annotated[int, typer.Option(min=1, help="GoogLeNet's steps of 32 images.")] = 2000,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Do not start from the GoogLeNet in use.")
    ] = False,
    events: Annotated[
        list[Path] | None,
        typer.Option(help="Wyscout files to refit the ball network on. Repeatable."),
    ] = None,
) -> None:
    """Train the chance of a shot, and compare it with the model in use. Run it again to resume."""
    from touchline.settings import load_settings

    with _needs_train_extra():
        from touchline.opportunity.training.pipeline import train_model
        from touchline.opportunity.training.sources import open_source

    matches = (match.events for match in _read_matches(events)) if events else None
    typer.echo(
        train_model(open_source(data), matches, out, steps, load_settings().model_dir, fresh)
    )
    typer.echo(f"To serve it, set TOUCHLINE_MODEL_DIR={out.resolve()}")


@app.command()
def paper(
    snapshots: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="A folder of snapshots.")
    ],
    out: Out,
    only: Annotated[
        list[str] | None, typer.Option(help="An experiment, such as 1c. Repeatable.")
    ] = None,
    solver: Literal["nesterov", "sgd", "both"] = "both",
    runs: Annotated[int, typer.Option(min=1)] = 1,
    epochs: Annotated[int, typer.Option(min=1, help="The most for any network.")] = 8,
    images: Annotated[
        int, typer.Option(min=40, help="To train on, and as many to test on.")
    ] = 6300,
) -> None:
    """Rebuild Table 1 of Wagenaar et al. Run it again to resume."""
    with _needs_train_extra():
        from touchline.opportunity.training.paper.table import Table

    solvers = ["nesterov", "sgd"] if solver == "both" else [solver]
    typer.echo("\n".join(Table(snapshots, out, images, epochs).rows(only or [], solvers, runs)))


def _read_matches(paths: list[Path]) -> Iterator["ImportedMatch"]:
    from rich.progress import track

    from touchline.exchange.draft import Details
    from touchline.exchange.files import MatchFiles

    files = MatchFiles(paths)
    for draft in track(files, "Reading events", total=len(files)):
        if isinstance(draft, Refused):
            raise draft
        yield draft.complete(Details())


@contextmanager
def _needs_train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Refused(
            str(error.name), "it is not installed; training needs Touchline's `train` extra"
        ) from None
