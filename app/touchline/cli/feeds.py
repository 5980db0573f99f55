"""Commands of the live path: sending frames, scoring them, and the worker."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from touchline.cli.serving import LOCAL_URL, Url

app = typer.Typer()

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A tracking file.")]
Match = Annotated[str, typer.Option(help="The match's id.")]
Token = Annotated[str, typer.Option(envvar="TOUCHLINE_TOKEN", help="A feed token.")]
Metadata = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="The vendor's metadata file.")
]
FileFormat = Annotated[
    str | None,
    typer.Option(
        help="tracab, secondspectrum, skillcorner, cdf, hawkeye, metrica, epts, pff, signality, "
        "sportec or statsperform.",
        show_default="touchline",
    ),
]


@app.command()
def replay(
    file: File,
    match: Match,
    token: Token,
    url: Url = LOCAL_URL,
    speed: Annotated[float, typer.Option(min=0.01, help="2 plays twice as fast.")] = 1.0,
    format: FileFormat = None,
    metadata: Metadata = None,
    more: Annotated[
        list[str] | None,
        typer.Option(
            "--with", help="NAME=VALUE: a further argument of kloppy's loader. Repeatable."
        ),
    ] = None,
) -> None:
    """Play a tracking file into a running server's feed."""
    import asyncio

    from touchline.tracking.client import Destination
    from touchline.tracking.files import loader_arguments, open_tracking
    from touchline.tracking.replay import replay

    refusals = []

    def report(refusal: str) -> None:
        refusals.append(refusal)
        typer.echo(f"Refused {refusal}", err=True)

    frames = open_tracking(file, format, metadata, loader_arguments(more or ()), report)
    sent = asyncio.run(replay(frames, Destination(url, match, token), speed, report))
    typer.echo(f"{sent} frames sent, {len(refusals)} refused")
    raise typer.Exit(1 if refusals else 0)


@app.command()
def relay(
    source: Annotated[
        str, typer.Argument(help="tcp://HOST:PORT, ws://, wss://, or a file that grows.")
    ],
    match: Match,
    token: Token,
    url: Url = LOCAL_URL,
    format: Literal["touchline", "tracab", "secondspectrum", "skillcorner", "cdf"] = "touchline",
    metadata: Metadata = None,
    header: Annotated[
        list[str] | None,
        typer.Option(help="'Name: value', for the vendor's websocket. Repeatable."),
    ] = None,
    from_start: Annotated[
        bool, typer.Option("--from-start", help="Send what the file already holds, too.")
    ] = False,
) -> None:
    """Pass a vendor's live stream on to a server, reconnecting to both, until stopped."""
    import asyncio

    from touchline.tracking.client import Destination
    from touchline.tracking.relay import Relay

    pairs = (one.partition(":") for one in header or ())
    headers = {name.strip(): value.strip() for name, _, value in pairs}
    passing = Relay(source, headers, metadata, from_start, lambda news: typer.echo(news, err=True))
    asyncio.run(passing.run(Destination(url, match, token, format)))


@app.command()
def score(file: File, format: FileFormat = None, metadata: Metadata = None) -> None:
    """Score frames as the live path does, and print CSV with one row a frame."""
    import csv
    import sys

    from touchline.opportunity.scorer import Scorer
    from touchline.settings import load_settings
    from touchline.tracking.files import open_tracking
    from touchline.tracking.order import InOrder
    from touchline.tracking.window import Window

    settings = load_settings()
    scorer, windows = Scorer(settings.model_dir, settings.device), InOrder(Window)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["period", "seconds", "home", "away", "googlenet_home", "googlenet_away"])
    for frame in open_tracking(file, format, metadata):
        window = windows.state_for(frame) or Window()  # a late frame stands alone
        prediction = scorer.predict(frame.period, frame.seconds, window.push(frame))
        table.writerow([frame.period, frame.seconds, *prediction.served, *prediction.googlenet])


@app.command()
def worker(
    device: Annotated[
        Literal["auto", "cpu", "cuda"] | None, typer.Option(show_default="TOUCHLINE_DEVICE")
    ] = None,
    alive: Annotated[
        Path | None, typer.Option(help="A file to touch while it works, for a health check.")
    ] = None,
) -> None:
    """Score frames from Redis. Run as many as you like, on any machines."""
    import logging
    import signal
    import threading

    from touchline.bus.choice import worker_bus
    from touchline.logs import log_as_json
    from touchline.opportunity.scorer import Scorer
    from touchline.opportunity.worker import LocalModel, work
    from touchline.settings import load_settings

    settings, stop = load_settings(), threading.Event()
    log_as_json()
    bus, model = (
        worker_bus(settings),
        LocalModel(Scorer(settings.model_dir, device or settings.device)),
    )
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    logging.getLogger(__name__).info("The worker is ready", extra=model.about)
    work(bus, model, stop, alive)
