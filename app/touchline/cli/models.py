"""Commands that fit and evaluate the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from touchline.errors import Refused

app = typer.Typer()

Out = Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")]


@app.command()
def reference(
    paths: Annotated[list[Path], typer.Argument(help="Wyscout v2 files, or folders of them.")],
    out: Out,
) -> None:
    """Build the half-time reference library, and fit the forecast on it."""
    from rich.progress import track

    from touchline.exchange.files import MatchFiles
    from touchline.exchange.saving import ImportedMatch
    from touchline.halftime.forecast import Forecaster
    from touchline.halftime.reference import build_reference, save_reference

    def accepted(match: ImportedMatch | Refused) -> ImportedMatch:
        if isinstance(match, Refused):
            raise match
        return match

    files = MatchFiles(paths)
    games = build_reference(map(accepted, track(files, "Counting", total=len(files))))
    out.mkdir(parents=True, exist_ok=True)
    save_reference(games, out)
    Forecaster.fit(games).save(out)
    typer.echo(f"{len(games)} games written to {out}")


@app.command()
def backtest(
    split: Annotated[
        datetime, typer.Option(formats=["%Y-%m-%d"], help="Fit before, test from.")
    ] = "2018-02-01",  # type: ignore[assignment]
) -> None:
    """Score the half-time forecast on the library, beside two baselines."""
    from touchline.halftime.backtest import backtest
    from touchline.halftime.library import LibraryCache
    from touchline.settings import load_settings
    from touchline.store.database import open_database

    with open_database(load_settings()) as database, database.read() as connection:
        games = LibraryCache().current(connection).games
    fitted, tested, scores = backtest(games, split.replace(tzinfo=UTC))
    typer.echo(
        f"Fitted on {fitted} games, tested on {tested}. Ranked probability score, lower is better:"
    )
    for name, score in scores.items():
        typer.echo(f"{name:18}{score:.4f}")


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


@contextmanager
def _needs_train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Refused(
            str(error.name), "it is not installed; training needs Touchline's `train` extra"
        ) from None
