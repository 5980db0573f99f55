"""Commands for the tokens of scripts and feeds."""

from typing import Annotated

import typer

from touchline.access.roles import Role
from touchline.cli.database import opened

app = typer.Typer(help="Make, list and revoke tokens.", no_args_is_help=True)


@app.command()
def create(
    role: Annotated[Role, typer.Option(case_sensitive=False)],
    label: Annotated[str, typer.Option(help="Who or what uses it.")] = "Made on the command line",
) -> None:
    """Print a new token. It cannot be shown again."""
    from touchline.access.tokens import create_token

    with opened() as database:
        typer.echo(create_token(database, role, label)[1])


@app.command("list")
def list_() -> None:
    """Print each token's id, role, date, state and label."""
    from touchline.access.tokens import list_tokens

    with opened() as database:
        for token in list_tokens(database):
            state = "revoked" if token["revoked_at"] else "active"
            typer.echo(
                "{id}  {role:8} {created_at:%Y-%m-%d}  {state:8} {label}".format(
                    **token, state=state
                )
            )


@app.command()
def revoke(token: Annotated[str, typer.Argument(help="Its id, or the token itself.")]) -> None:
    """Stop a token from working, and close its sockets."""
    from touchline.access.tokens import revoke_token

    with opened() as database:
        revoke_token(database, token)
    typer.echo("Revoked.")
