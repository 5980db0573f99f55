"""Commands that start the server, or sign a browser in to it."""

import signal
import socket
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from touchline.cli.database import opened
from touchline.errors import Refused

if TYPE_CHECKING:
    from fastapi import FastAPI

app = typer.Typer()

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DEFAULT_PORT = 8000
LOCAL_URL = f"http://{LOOPBACK}:{DEFAULT_PORT}"
MAX_CONNECTIONS = 4000
OPEN_FILES = 2 * MAX_CONNECTIONS

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Url = Annotated[str, typer.Option(help="The server.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let other devices on this network connect.")]


def _pem(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=help)


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default=LOOPBACK)
    ] = None,
    port: Port = DEFAULT_PORT,
    lan: Lan = False,
    cert: Annotated[Path | None, _pem("A certificate, to serve HTTPS.")] = None,
    key: Annotated[Path | None, _pem("Its private key, if that is a file of its own.")] = None,
) -> None:
    """Run the server."""
    from touchline.access.links import join_link
    from touchline.access.tokens import create_token, list_tokens
    from touchline.server import create_app
    from touchline.settings import load_settings
    from touchline.store.database import open_database

    settings = load_settings()
    listener, url, everywhere = _listen(host, port, lan)
    if key and not cert:
        raise Refused("--key", "it goes with --cert")
    url = url.replace("http", "https", 1) if cert else url
    with open_database(settings) as database:
        typer.echo(f"Touchline is at {url}, with its data in {settings.data_dir}")
        if any(token["role"] == "admin" for token in list_tokens(database)):
            typer.echo("Browsers stay signed in. For a new sign-in link, run: touchline link")
        else:
            _, secret = create_token(database, "admin", "First sign-in link")
            typer.echo(f"Sign in: {join_link(url, secret)}")
        _run(create_app(settings, database, everywhere), listener, cert, key)


@app.command()
def link(url: Url = LOCAL_URL) -> None:
    """Print a new link that signs a browser in as admin."""
    from touchline.access.links import join_link
    from touchline.access.tokens import create_token

    with opened() as database:
        typer.echo(join_link(url, create_token(database, "admin", "Sign-in link")[1]))


@app.command()
def demo(port: Port = 0, lan: Lan = False) -> None:
    """Serve a real match in progress, from a data directory that is thrown away."""
    from touchline.access.links import join_link
    from touchline.access.tokens import create_token
    from touchline.demo import Demo
    from touchline.server import Services, create_app
    from touchline.settings import load_settings
    from touchline.store.database import open_database
    from touchline.web.problems import API

    listener, url, everywhere = _listen(None, port, lan)
    with TemporaryDirectory(prefix="touchline-demo-", ignore_cleanup_errors=True) as folder:
        # Ports share cookies, so under the usual name the demo would sign the real server out.
        apart = {
            "data_dir": Path(folder),
            "database_url": None,
            "redis_url": None,
            "cookie_name": "touchline_demo",
        }
        settings = load_settings().model_copy(update=apart)
        with open_database(settings) as database:
            match = Demo(settings, database)
            path = f"/matches/{match.match_id}"
            _, admin = create_token(database, "admin", "Demo link")
            _, coach = create_token(database, "coach", "Demo curl line")

            async def start(services: Services) -> None:
                await match.start(services)
                typer.echo(
                    f"Open the demo:  {join_link(url, admin, path)}\n"
                    f"Then log play:  {url}{path}/entry\n"
                    f"And half-time:  {url}{path}/halftime\n\n"
                    f'curl -H "Authorization: Bearer {coach}" {url}{API}{path}/prediction\n\n'
                    "Ctrl+C stops it, and nothing is kept."
                )

            _run(create_app(settings, database, everywhere, start), listener)


def _listen(host: str | None, port: int, lan: bool) -> tuple[socket.socket, str, bool]:
    """The socket, its URL on this machine, and whether it takes every address.

    Binding comes before printing, so a printed link always has a server behind it.
    """
    host = host or (EVERY_ADDRESS if lan else LOOPBACK)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise Refused(
            f"{host}:{port}", f"{error.strerror}; choose another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    everywhere = host in (EVERY_ADDRESS, "::")
    local = {EVERY_ADDRESS: LOOPBACK, "::": "::1"}.get(host, host)
    return (
        listener,
        f"http://{f'[{local}]' if ':' in local else local}:{listener.getsockname()[1]}",
        everywhere,
    )


def _run(
    application: "FastAPI",
    listener: socket.socket,
    cert: Path | None = None,
    key: Path | None = None,
) -> None:
    import uvicorn

    from touchline.logs import log_as_json
    from touchline.tracking.messages import MAX_MESSAGE_BYTES
    from touchline.web.protocol import Broadcasting

    log_as_json()
    _allow_open_files()
    # uvicorn raises the signal again once it has stopped; this lets the caller tidy up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # No access log: a join link holds its token.
    config = uvicorn.Config(
        application,
        log_config=None,
        ssl_certfile=cert,
        ssl_keyfile=key,
        ws=Broadcasting,
        access_log=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    server.run([listener])
    if not server.started:
        raise typer.Exit(1)


def _allow_open_files() -> None:
    """The usual soft limit, 256 or 1,024, is below that on sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
