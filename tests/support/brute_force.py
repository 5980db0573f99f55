"""The half-time method again, from raw events in plain Python. It shares no product code."""

from itertools import combinations
from math import dist, sqrt
from statistics import mean, stdev, variance

ON_BALL = ("touch", "pass", "cross", "shot")
KINDS = (
    (lambda e: e["type"] in ON_BALL, 570),
    (lambda e: e["type"] == "interception" or (e["type"] == "tackle" and e["success"]), 60),
    (lambda e: e["type"] == "foul", 12),
)


def in_block(events, index):
    return [e for e in events if min(e["seconds"] // 900, 2) == index]


def half(events, period):
    return sorted((e for e in events if e["period"] == period), key=lambda e: e["seconds"])


def vector(events, teams, scaled=False):
    return [
        sum(1 for e in events if e["team"] == team and e["zone"] == zone and is_kind(e))
        * (typical / 3 / max(sum(1 for e in events if is_kind(e)), 1) if scaled else 1)
        for team in teams
        for is_kind, typical in KINDS
        for zone in range(1, 25)
    ]


def first_half_vectors(events, teams, scaled):
    first = half(events, 1)
    return [vector(in_block(first, block), teams, scaled) for block in range(3)]


def distance(ours, theirs):
    return sum(
        weight * dist(a, b) for weight, a, b in zip((0.2, 0.4, 0.4), ours, theirs, strict=True)
    )


def statistics(events, team):
    second = half(events, 2)
    touches = [[e["team"] for e in in_block(second, b) if e["type"] in ON_BALL] for b in range(3)]
    attacks = sum(
        t == team and (i == 0 or run[i - 1] != team) for run in touches for i, t in enumerate(run)
    )
    ours = [e for e in second if e["team"] == team]
    shots = [sum(e["type"] == "shot" for e in in_block(ours, block)) for block in range(3)]
    rates = [
        100 * mean(e["success"] for e in ours if e["type"] == kind and e["success"] is not None)
        for kind in ("shot", "pass", "cross", "take_on", "tackle")
    ]
    return [
        100 * sum(shots) / attacks,
        *(100 * run.count(team) / len(run) for run in touches),
        *shots,
        *rates,
    ]


def parameters(events, teams):
    return (
        vector(half(events, 2), teams) + statistics(events, teams[0]) + statistics(events, teams[1])
    )


def ward(table):
    """Each merge's height, and the clusters that it leaves. By the Lance-Williams formula."""
    apart = {
        frozenset([(i,), (j,)]): dist(table[i][:144], table[j][:144])
        + dist(table[i][144:], table[j][144:])
        for i, j in combinations(range(len(table)), 2)
    }
    clusters = {(i,) for i in range(len(table))}
    while len(clusters) > 1:
        a, b = min(combinations(clusters, 2), key=lambda pair: apart[frozenset(pair)])
        height, both = apart[frozenset([a, b])], tuple(sorted(a + b))
        clusters -= {a, b}
        for c in clusters:
            spread = sum((len(x) + len(c)) * apart[frozenset([x, c])] ** 2 for x in (a, b))
            apart[frozenset([both, c])] = sqrt((spread - len(c) * height**2) / (len(both) + len(c)))
        clusters.add(both)
        yield height, sorted(map(list, clusters))


def lowest_variances(table, members):
    columns = [column for column in zip(*table, strict=True) if len(set(column)) > 1]
    return sorted(variance([(c[i] - mean(c)) / stdev(c) for i in members]) for c in columns)[:3]


def goals(events, team, periods):
    return sum(e["type"] == "goal" and e["team"] == team and e["period"] in periods for e in events)
