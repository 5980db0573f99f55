"""Prometheus metrics of this process's live path."""

from typing import Literal, get_args

from prometheus_client import Counter, Gauge, Histogram

from touchline.web.measuring import BUCKETS_S

Fate = Literal["scored", "skipped", "late", "refused", "outside_play"]

_FRAMES = Counter("touchline_frames", "Frames, by what became of them", ["fate"])
FRAMES: dict[Fate, Counter] = {fate: _FRAMES.labels(fate) for fate in get_args(Fate)}
DELAY = Histogram(
    "touchline_prediction_delay_seconds",
    "From a frame's arrival to its prediction",
    buckets=BUCKETS_S,
)
FEEDS = Gauge("touchline_feeds", "Feeds that this process holds")
DASHBOARDS = Gauge("touchline_live_sockets", "Open dashboard and console sockets")
