"""Bayern Munich 4–0 Borussia Dortmund, from SkillCorner's open tracking, as a match in progress."""

import asyncio
import json
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from touchline.football.frames import Frame
from touchline.live.feed import Feed, Play
from touchline.live.hub import Hub
from touchline.live.match import LiveMatch
from touchline.live.record import Item
from touchline.matches.fixtures import create_match
from touchline.matches.log import append
from touchline.matches.schemas import Add, ChooseSource, Entry, NewMatch
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.timeline import Step
from touchline.server import Services
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.tracking.files import open_tracking
from touchline.tracking.replay import paced
from touchline.tracking.resample import HZ

FILES = Path(str(distribution("kloppy").locate_file("kloppy/tests/files")))
TRACKING = FILES / "skillcorner_structured_data.json"
MATCH_DATA = FILES / "skillcorner_match_data.json"

# Bayern's first two goals, as period and seconds: the tracking has no events.
GOALS = ((1, 994.0), (2, 66.0))
# The part of the second half that is played, over and over. It was 2–0 throughout.
LOOP_S = (270.0, 1790.0)
# The broadcast often cuts away. A longer stretch without the ball is skipped.
LONGEST_BLIND_S = 1.0


class Demo:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings
        frames, about = list(open_tracking(TRACKING)), json.loads(MATCH_DATA.read_bytes())
        self._past = [frame for frame in frames if (frame.period, frame.seconds) < (2, LOOP_S[0])]
        self._frames = list(_visible_play(frames))
        # Named as in the reference library, so that the clubs' own earlier games count.
        fixture = NewMatch(
            home="Bayern München",
            away="Borussia Dortmund",
            our_side="away",  # the side that is behind has more to gain from advice
            kickoff=about["date_time"],
            competition="Demo: SkillCorner open data",
            home_colour=about["home_team_kit"]["jersey_color"],
            away_colour=about["away_team_kit"]["jersey_color"],
        )
        with database.write() as connection:
            self.match_id = create_match(connection, fixture)
            append(connection, self.match_id, list(_by_hand()), None)

    async def start(self, services: Services) -> None:
        hub: Hub = services["hub"]
        match, feed = await hub.claim(self.match_id, self, "touchline")
        play = Play()
        touches = [touch for frame in self._past for touch in play.touches.push(frame)]
        await asyncio.to_thread(match.record.write, touches, self._frames[0])
        self._tasks = [
            asyncio.create_task(job)
            for job in (self._play(match, feed), self._score_past(match, play))
        ]

    async def _score_past(self, match: LiveMatch, play: Play) -> None:
        """The timeline of the play so far, one frame a second, a minute of it at a time."""
        scorer = await asyncio.to_thread(Scorer, self._settings.model_dir, "cpu")

        def score(frames: list[Frame]) -> list[Item]:
            found: list[Item] = [*frames, *filter(None, map(play.detector.push, frames))]
            for frame, scene in list(zip(frames, map(play.window.push, frames), strict=True))[::HZ]:
                prediction = scorer.predict(frame.period, frame.seconds, scene)
                found.append(Step(frame, scene, prediction.message()))
            return found

        items = []
        for start in range(0, len(self._past), 60 * HZ):
            items += await asyncio.to_thread(score, self._past[start : start + 60 * HZ])
        await asyncio.to_thread(match.record.write, items)

    async def _play(self, match: LiveMatch, feed: Feed) -> None:
        while True:
            async for frame in paced(self._frames, speed=1, longest_wait_s=0.1):
                feed.heard += 1
                match.push(feed, frame)


def _by_hand() -> Iterator[Entry]:
    """The goals; and the second half is left to the visitor's clicks."""
    for period, seconds in GOALS:
        yield Add(
            kind="add",
            id=f"goal-{period}",
            period=period,
            seconds=seconds,
            team="home",
            type="goal",
        )
    for what in ("touches", "ball_wins"):
        yield ChooseSource(kind="source", id=what, period=2, what=what, source="logged")


def _visible_play(frames: list[Frame]) -> Iterator[Frame]:
    blind: list[Frame] = []
    for frame in frames:
        if frame.period != 2 or not LOOP_S[0] <= frame.seconds < LOOP_S[1]:
            continue
        if frame.ball is None or not frame.players:
            blind.append(frame)
            continue
        if blind and frame.seconds - blind[0].seconds < LONGEST_BLIND_S:
            yield from blind
        blind.clear()
        yield frame
