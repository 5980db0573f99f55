"""Renders pages."""

from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from touchline.football import pitch
from touchline.football.clock import block_label
from touchline.football.events import NEEDS_NO_ZONE, EventType
from touchline.resources import TEMPLATES

# The one inline style: a browser that is not signed in may not load the style sheets.
SIGNED_OUT_STYLE = (
    "body{font:1.1rem/1.5 system-ui,sans-serif;max-width:34rem;margin:12vh auto;padding:1rem}"
)

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(
    pitch=pitch,
    block_label=block_label,
    event_types=get_args(EventType),
    needs_no_zone=NEEDS_NO_ZONE,
    period_names=("First half", "Second half", "Extra time 1", "Extra time 2"),
    signed_out_style=SIGNED_OUT_STYLE,
)


def page(request: HTTPConnection, name: str, status: int = 200, **context: Any) -> HTMLResponse:
    caller = getattr(request.state, "caller", None)
    return HTMLResponse(_environment.get_template(name).render(viewer=caller, **context), status)
