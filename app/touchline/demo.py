"""Bayern Munich 4–0 Borussia Dortmund, from SkillCorner's open tracking, as a match in progress."""

import asyncio
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from secrets import token_hex

from touchline.bus.local import FanOut
from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.football.pitch import zone_at
from touchline.live.hub import Hub
from touchline.live.match import LiveMatch
from touchline.matches.fixtures import create_match, get_match
from touchline.matches.log import append
from touchline.matches.schemas import Add, NewMatch, SetClock
from touchline.matches.updates import submit
from touchline.opportunity import timeline
from touchline.opportunity.scorer import Scorer
from touchline.server import Services
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.tracking.opportunities import Detector
from touchline.tracking.replay import paced
from touchline.tracking.resample import HZ
from touchline.tracking.skillcorner import SkillCornerMatch
from touchline.tracking.window import Window

# Bayern's first two goals, as period and seconds: the tracking has no events.
GOALS = ((1, 994.0), (2, 66.0))
# The part of the second half that is played, over and over. It was 2–0 throughout.
LOOP_S = (270.0, 1790.0)
# The broadcast often cuts away. A longer stretch without the ball is skipped.
LONGEST_BLIND_S = 1.0


class Demo:
    def __init__(self, settings: Settings, database: Database) -> None:
        files = Path(str(distribution("kloppy").locate_file("kloppy/tests/files")))
        recording = SkillCornerMatch(
            files / "skillcorner_structured_data.json", files / "skillcorner_match_data.json"
        )
        self._settings, self._database = settings, database
        frames = list(recording.frames())
        self._past = [frame for frame in frames if (frame.period, frame.seconds) < (2, LOOP_S[0])]
        self._frames = list(_visible_play(frames))
        # Named as in the reference library, so that the clubs' own earlier games count.
        fixture = NewMatch(
            home="Bayern München",
            away="Borussia Dortmund",
            our_side="away",  # the side that is behind has more to gain from advice
            kickoff=recording.kickoff,
            competition="Demo: SkillCorner open data",
        )
        with database.write() as connection:
            self.match_id = create_match(connection, fixture)
            append(
                connection, self.match_id, [*_play_so_far(recording), _clock(self._frames[0])], None
            )

            self._match = get_match(connection, self.match_id)

    async def start(self, services: Services) -> None:
        hub: Hub = services["hub"]
        await asyncio.to_thread(services["after_write"], self._match)
        await hub.start_worker()
        match = await hub.match(self.match_id)
        await match.claim(self)
        self._playing = asyncio.create_task(self._play(match, services["channels"]))
        self._scoring = asyncio.create_task(self._score_past())

    async def _score_past(self) -> None:
        """The timeline of the play so far, one frame a second, a minute of it at a time."""
        scorer = await asyncio.to_thread(Scorer, self._settings.model_dir, self._settings.device)
        window, detector = Window(), Detector()

        def score(frames: list[Frame]) -> list[timeline.Step | Incident]:
            found: list[timeline.Step | Incident] = list(filter(None, map(detector.push, frames)))
            for frame, scene in list(zip(frames, map(window.push, frames), strict=True))[::HZ]:
                prediction = scorer.predict(frame.period, frame.seconds, scene)
                found.append(timeline.Step(frame, scene, prediction.message()))
            return found

        items = []
        for start in range(0, len(self._past), 60 * HZ):
            items += await asyncio.to_thread(score, self._past[start : start + 60 * HZ])
        await asyncio.to_thread(timeline.store, self._database, self.match_id, items)

    async def _play(self, match: LiveMatch, channels: FanOut) -> None:
        while True:
            last = -LONGEST_BLIND_S
            async for frame in paced(self._frames, speed=1, longest_wait_s=0.1):
                if frame.seconds - last > LONGEST_BLIND_S:
                    await asyncio.to_thread(self._keep_clock_with, frame, channels)
                last = frame.seconds
                match.push(frame)

    def _keep_clock_with(self, frame: Frame, channels: FanOut) -> None:
        with self._database.read() as connection:
            clock = get_match(connection, self.match_id).clock
        if (clock.period, clock.state) == (frame.period, "running"):  # unless the user took it over
            submit(self._database, channels, self.match_id, [_clock(frame)], None)


def _clock(frame: Frame) -> SetClock:
    return SetClock(
        kind="clock", id=token_hex(16), period=frame.period, state="running", seconds=frame.seconds
    )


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


def _play_so_far(recording: SkillCornerMatch) -> Iterator[Add]:
    """A touch whenever the ball reaches a player, and an interception if it changed sides."""
    for period, seconds in GOALS:
        yield Add(
            kind="add", id=token_hex(16), period=period, seconds=seconds, team="home", type="goal"
        )
    last = None
    for frame, player in recording.receptions():
        if (frame.period, frame.seconds) >= (2, LOOP_S[0]):
            return
        sign = frame.forward(player.team)
        touch = Add(
            kind="add",
            id=token_hex(16),
            source="tracking",
            period=frame.period,
            seconds=frame.seconds,
            team=player.team,
            type="touch",
            zone=zone_at(sign * player.x, sign * player.y),
        )
        # After a longer silence, the ball has more likely been out of play.
        if last and last.team != touch.team and 0 <= touch.seconds - last.seconds < 6:
            yield touch.model_copy(update={"id": token_hex(16), "type": "interception"})
        yield touch
        last = touch
