"""Commands that take a tracking file."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

File = Annotated[
    Path, typer.Argument(exists=True, dir_okay=False, help="Frames, one JSON object a line.")
]


@app.command()
def replay(
    file: File,
    match: Annotated[str, typer.Option(help="The match's id.")],
    token: Annotated[str, typer.Option(envvar="TOUCHLINE_TOKEN", help="A feed token.")],
    url: Annotated[str, typer.Option(help="The server.")] = "http://127.0.0.1:8000",
    speed: Annotated[float, typer.Option(min=0.01, help="2 plays twice as fast.")] = 1.0,
    match_data: Annotated[
        Path | None, typer.Option(help="SkillCorner's match data, if FILE is its structured data.")
    ] = None,
) -> None:
    """Play a tracking file into a running server's feed."""
    import asyncio

    from touchline.tracking.replay import open_recording, replay

    refusals = []

    def report(refusal: str) -> None:
        refusals.append(refusal)
        typer.echo(f"Refused {refusal}", err=True)

    sent = asyncio.run(replay(open_recording(file, match_data), url, match, token, speed, report))
    typer.echo(f"{sent} frames sent, {len(refusals)} refused")
    raise typer.Exit(1 if refusals else 0)


@app.command()
def score(file: File) -> None:
    """Score frames as the live path does, and print CSV with one row a frame."""
    import csv
    import sys

    from touchline.opportunity.scorer import Scorer
    from touchline.settings import load_settings
    from touchline.tracking.messages import read_frames
    from touchline.tracking.window import Window

    settings = load_settings()
    scorer, window = Scorer(settings.model_dir, settings.device), Window()
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["period", "seconds", "home", "away", "googlenet_home", "googlenet_away"])
    for frame in read_frames(file):
        prediction = scorer.predict(frame.period, frame.seconds, window.push(frame))
        table.writerow([frame.period, frame.seconds, *prediction.served, *prediction.googlenet])
