"""Draws how often a shot followed, against the chance that was given."""

import numpy as np

from touchline.opportunity.training.evaluate import Chances, Happened

EDGES = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55)
TOP = 0.8
SIDE = 300


def reliability_svg(happened: Happened, chances: Chances) -> str:
    def x(chance: float) -> str:
        return f"{60 + SIDE * min(chance / TOP, 1):.1f}"

    def y(chance: float) -> str:
        return f"{15 + SIDE * (1 - min(chance / TOP, 1)):.1f}"

    parts = []
    for tick in np.linspace(0, TOP, 5):
        parts += [
            f'<path d="M{x(0)} {y(tick)}H{x(TOP)}M{x(tick)} {y(0)}V{y(TOP)}" stroke="#ddd"/>',
            f'<text x="{x(tick)}" y="332">{tick:.0%}</text>',
            f'<text x="42" y="{y(tick)}" dy="4">{tick:.0%}</text>',
        ]
    parts.append(f'<path d="M{x(0)} {y(0)}L{x(TOP)} {y(TOP)}" stroke="#777" stroke-dasharray="4"/>')
    bins = np.digitize(chances, EDGES)
    for number in np.unique(bins):
        given, followed = chances[bins == number].mean(), happened[bins == number].mean()
        parts += [
            f'<circle cx="{x(given)}" cy="{y(followed)}" r="4" fill="#1b5fd0"/>',
            f'<text x="{x(given)}" y="{y(followed)}" dx="8" dy="6" font-size="9" '
            f'text-anchor="start">{(bins == number).sum():,}</text>',
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 360" width="460" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">\n'
        '<rect width="400" height="360" fill="#fff"/>\n'
        '<text x="210" y="352">Chance given (labels count moments)</text>\n'
        '<text transform="translate(16 165) rotate(-90)">A shot followed</text>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
