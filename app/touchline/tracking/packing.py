"""Frames of one period as few bytes, to the centimetre. Recordings are stored like this.

A line of JSON says who is in each frame. Then come the positions, person by person, as steps from
one to the next in 16 bits, with all the low bytes before the high ones. The whole is deflated.
"""

import zlib
from collections.abc import Sequence
from itertools import islice

import numpy as np
from pydantic_core import from_json, to_json

from touchline.football.frames import Frame, Player

_BALL = -1


def pack(frames: Sequence[Frame]) -> bytes:
    people: dict[tuple[str, str, bool], int] = {}
    casts: dict[tuple[int, ...], int] = {}
    heads, owners, points = [], [], []
    for frame in frames:
        cast = [people.setdefault((p.team, p.id, p.keeper), len(people)) for p in frame.players]
        points += [(p.x, p.y) for p in frame.players]
        if frame.ball:
            cast.append(_BALL)
            points.append(frame.ball)
        owners += cast
        flags = frame.home_attacks_right, frame.possession, frame.in_play
        heads.append((frame.seconds, casts.setdefault(tuple(cast), len(casts)), *flags))
    centimetres = np.round(100 * np.reshape(points, (-1, 2))[np.argsort(owners, kind="stable")])
    steps = np.diff(centimetres.T.ravel(), prepend=0).astype("<i2")
    head = to_json([list(people), list(casts), heads])
    return zlib.compress(head + b"\n" + steps.view(np.uint8).reshape(-1, 2).T.tobytes())


def unpack(period: int, packed: bytes) -> list[Frame]:
    head, _, body = zlib.decompress(packed).partition(b"\n")
    people, casts, heads = from_json(head)
    owners = [owner for _, cast, *_ in heads for owner in casts[cast]]
    steps = np.frombuffer(np.frombuffer(body, np.uint8).reshape(2, -1).T.tobytes(), "<i2")
    metres = np.empty((len(owners), 2))
    metres[np.argsort(owners, kind="stable")] = steps.cumsum().reshape(2, -1).T / 100
    points, frames = ((x, y) for x, y in metres.tolist()), []
    for seconds, cast, right, possession, in_play in heads:
        seen = list(zip(casts[cast], islice(points, len(casts[cast])), strict=True))
        ball = seen.pop()[1] if _BALL in casts[cast] else None
        players = [Player._make((*people[who][:2], *at, people[who][2])) for who, at in seen]
        frames.append(Frame(period, seconds, right, ball, players, possession, in_play))
    return frames
