"""The thresholds of the possession algorithm and the opportunity detector."""

from dataclasses import dataclass, replace
from math import inf
from typing import Literal


@dataclass(frozen=True)
class Rules:
    # Possession goes to the nearest player, if the ball is slow or has just turned.
    control_m: float
    control_lead_m: float  # how much nearer he must be than any opponent
    control_kmh: float
    turn_degrees: float
    # An opportunity is a fast, straight flight from an attacker's feet to near the goal.
    flight_s: float
    flight_kmh: float
    flight_turn_degrees: float
    kick_m: float
    kick_lag_m: float  # how much further from the ball he may be than a defender
    end_line_m: float
    lost_m: float  # as `end_line_m`, for a ball that goes out of sight in flight
    post_m: float


# Section 2.2 of Wagenaar et al., whose ball was placed by hand and moved in straight lines.
PAPER = Rules(
    control_m=1.5,
    control_lead_m=0,
    control_kmh=10,
    turn_degrees=20,
    flight_s=0.5,
    flight_kmh=20,
    flight_turn_degrees=20,
    kick_m=1.5,
    kick_lag_m=inf,
    end_line_m=1,
    lost_m=1,
    post_m=5,
)

# Broadcast tracking places the ball metres from the foot, and loses it before the goal line.
BROADCAST = replace(
    PAPER,
    control_m=2,
    control_lead_m=2,
    control_kmh=25,
    flight_s=0.3,
    flight_kmh=25,
    flight_turn_degrees=30,
    kick_m=3.5,
    kick_lag_m=0.5,
    end_line_m=6,
    lost_m=14,
)

Preset = Literal["broadcast", "paper"]
PRESETS: dict[Preset, Rules] = {"broadcast": BROADCAST, "paper": PAPER}
