"""At most three recommendations, each of which has passed a test that noise rarely passes."""

import numpy as np

from touchline.football.counts import BZD, MINUTES, zone_maps
from touchline.football.pitch import opposite_zone
from touchline.halftime.evidence import Finding
from touchline.halftime.games import FIRST_HALF, Floats, Games
from touchline.halftime.levers import LEVERS, Lever, first_way_share, lever_counts, share_of
from touchline.halftime.library import Library
from touchline.halftime.measures import sides_logged
from touchline.halftime.schemas import Recommendation
from touchline.halftime.similar import smallest

MOST = 3
FEWEST_MINUTES, FEWEST_TOUCHES, FEWEST_FOR_LEVER = 20, 60, 8
SIDES_COMPARED = 600
# Eight tests are made for each report, so each must be strict.
LARGEST_P = 0.005
HABIT_GAMES, HABIT_S = 40, 2 * 365 * 86_400
NORM_SIDES = 2000

NO_SCORE = "Advice depends on the score, and nobody has entered it."
TOO_LITTLE = "Too little of the first half has been logged to give advice."
NOTHING = (
    "Nothing stands out. After first halves like this, no change of flank, width or pressing "
    "height clearly went with doing better."
)


def recommend(
    target: Games, library: Library, distances: Floats, score_known: bool = True
) -> list[Recommendation]:
    """`target` has our side first, and `distances` are infinite for games that are not earlier."""
    half = target.counts[:, FIRST_HALF].sum(axis=1)
    if half[0, 0, MINUTES] < FEWEST_MINUTES or zone_maps(half)[:, :, BZD].sum() < FEWEST_TOUCHES:
        return [Recommendation(text=TOO_LITTLE, kind="too_little")]
    if not score_known:
        return [Recommendation(text=NO_SCORE, kind="too_little")]
    ours = lever_counts(half[0, 0]) * sides_logged(half)[0, 0]
    lead = int(target.half_time[0, 0] - target.half_time[0, 1])
    changes = _changes(ours, lead, library, distances)
    habits = _habits(target, library)[:1]
    return [*changes[: MOST - len(habits)], *habits] or [
        Recommendation(text=NOTHING, kind="nothing")
    ]


def _changes(ours: Floats, lead: int, library: Library, distances: Floats) -> list[Recommendation]:
    evidence = library.evidence
    alike = np.where(
        evidence.usable & (np.sign(evidence.lead) == np.sign(lead)), distances.ravel(), np.inf
    )
    # The two sides of a level game tell one story, so only the nearer counts.
    home, away = alike[::2], alike[1::2]
    games = smallest(np.minimum(home, away), SIDES_COMPARED)
    rows = 2 * games + (away[games] < home[games])
    elite = int(library.is_reference[games].sum())
    whose = (
        "elite games"
        if elite == len(games)
        else f"games, {1 - elite / len(games):.0%} from your own library and the rest elite"
    )
    state = ("were behind", "were level", "were ahead")[np.sign(lead) + 1]
    found = []
    for index, lever in enumerate(LEVERS):
        finding = (
            evidence.of_doing_well(rows, index) if ours[index].sum() >= FEWEST_FOR_LEVER else None
        )
        if not finding or finding.p_value > LARGEST_P:
            continue
        way, best, worst = _direction(finding)
        now = share_of(way, float(first_way_share(ours[index])))
        if now < best:
            evidence_text = (
                f"Of sides that {state} after a half like this, those that went on to do best "
                f"had {best:.0%} of their {lever.counted} {lever.ways[way].place} just after the "
                f"break, and those that did worst {worst:.0%}. We have had {now:.0%}."
            )
            headline = lever.ways[way].order
            found.append(
                _recommendation("change", headline, evidence_text, whose, lever, way, finding)
            )
    return sorted(found, key=lambda one: one.p_value or 0)


def _habits(target: Games, library: Library) -> list[Recommendation]:
    kickoff = int(target.kickoff[0])
    own = library.form_book.rows_before(target.team_keys[0, 1], kickoff)[-HABIT_GAMES:]
    own = own[library.games.kickoff[own // 2] > kickoff - HABIT_S]
    earlier = 2 * int(np.searchsorted(library.games.kickoff, kickoff))
    everyone = np.arange(max(earlier - NORM_SIDES, 0), earlier)
    found = []
    for index, lever in enumerate(LEVERS):
        finding = library.evidence.of_habit(own, everyone, index)
        if finding and finding.p_value <= LARGEST_P:
            way, theirs, usual = _direction(finding)
            headline = f"They tend to {lever.ways[way].habit} after the break"
            evidence_text = (
                f"After the break this opponent has had {theirs:.0%} of its {lever.counted} "
                f"{lever.ways[way].place}. Other sides with such first halves have {usual:.0%}."
            )
            found.append(
                _recommendation(
                    "opponent", headline, evidence_text, "of their own games", lever, way, finding
                )
            )
    return sorted(found, key=lambda one: one.p_value or 0)


def _direction(finding: Finding) -> tuple[int, float, float]:
    way = int(finding.share < finding.usual)
    return way, share_of(way, finding.share), share_of(way, finding.usual)


def _recommendation(
    kind: str, headline: str, evidence: str, whose: str, lever: Lever, way: int, finding: Finding
) -> Recommendation:
    odds = max(times for times in (200, 500, 1000) if finding.p_value <= 1 / times)
    sureness = f"From {finding.games} {whose}. Chance alone shows this under 1 time in {odds}."
    sureness += " It is a link, not a proven cause." if kind == "change" else ""
    zones = lever.ways[way].zones
    return Recommendation.model_validate(
        {
            "text": f"{headline}. {evidence} {sureness}",
            "kind": kind,
            "confident": True,
            "headline": headline,
            "evidence": evidence,
            "sureness": sureness,
            "zones": zones if kind == "change" else tuple(map(opposite_zone, zones)),
            "lever": lever.name,
            "way": way,
            "games": finding.games,
            "share": share_of(way, finding.share),
            "usual": share_of(way, finding.usual),
            "p_value": finding.p_value,
        }
    )
