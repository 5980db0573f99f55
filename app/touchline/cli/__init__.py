"""The `touchline` command. Each command imports what it needs as it runs, so help is quick."""

import gc
import sys

import typer

from touchline.cli import database, feeds, files, models, serving, tokens
from touchline.errors import Refused

app = typer.Typer(
    help="Match-day football analysis.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (serving, files, database, feeds, models):
    app.add_typer(module.app)
app.add_typer(tokens.app, name="token")


def main() -> None:
    # Imports and feeds make many small objects, and few cycles.
    gc.set_threshold(50_000)
    try:
        app()
    except (Refused, OSError) as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        from sqlalchemy.exc import DBAPIError

        if not isinstance(error, DBAPIError):
            raise
        from touchline.store.database import failure_cause

        sys.exit(f"Error: database: {failure_cause(error.orig or error)}\n{error.orig}")
