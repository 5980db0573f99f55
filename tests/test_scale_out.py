"""Two servers and two workers on PostgreSQL and Redis, as the compose file runs them."""

import json
import re
import time
from contextlib import ExitStack, suppress
from itertools import count, pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from websockets.exceptions import InvalidStatus

from tests.support.samples import attack, event, frame, random_events
from tests.support.server import Match, Server, eventually, receive, running, touchline
from touchline.settings import Settings

COMPOSE = yaml.safe_load((Path(__file__).parents[1] / "docker-compose.yml").read_text())["services"]


@pytest.fixture
def league(tmp_path, postgres, redis):
    shared = {"TOUCHLINE_DATABASE_URL": postgres.new_database(), "TOUCHLINE_REDIS_URL": redis.url}
    _, *words, _ = COMPOSE["worker"]["command"]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                running(*words, tmp_path / "alive", output=tmp_path / name, **shared)
            )
            for name in ("worker 1", "worker 2")
        ]
        one, other = (stack.enter_context(Server(tmp_path / name, **shared)) for name in "ab")
        eventually(lambda: len(one.api.get("/status").json()["workers"]) == 2, 120)
        fed = one.new_match()
        yield SimpleNamespace(fed=fed, watched=Match(other, fed.id), workers=workers)
    assert (tmp_path / "alive").exists()


def test_a_feed_on_one_process_reaches_dashboards_and_pollers_on_another(league, server):
    frames = attack(hz=2)
    with league.watched.socket("live") as live, league.fed.socket("feed") as feed:
        receive(live, "snapshot")
        seen = [feed.send(json.dumps(one)) or receive(live, "prediction") for one in frames]
        polled = league.watched.get("/prediction")
        assert (seen[-1] | {"stale": False}).items() <= polled.items()
        assert league.watched.server.api.get(f"{league.fed.path}/prediction/image").is_success
        with pytest.raises(InvalidStatus, match="409"), league.watched.socket("feed"):
            pass
        league.fed.add(event(type="goal"))
        while receive(live, "match")["match"]["score"]["home"] != 1:
            pass
        eventually(lambda: league.watched.get("/prediction")["stale"])
        assert league.watched.server.api.get("/status").json()["feeds"][0]["frames"]["scored"] == 13
    assert seen == server.new_match().scored(frames)


def test_killing_a_worker_loses_only_the_frame_that_it_held(league):
    with league.fed.socket("live") as live, league.fed.socket("feed") as feed:
        scored = []
        for step in range(60):
            feed.send(json.dumps(frame(step)))
            if step == 20:
                league.workers[0].kill()
            with suppress(TimeoutError):
                scored.append(receive(live, "prediction", 3)["seconds"])
    assert scored[-1] == 59
    assert max(later - earlier for earlier, later in pairwise(scored)) <= 2


def test_without_redis_tagging_and_half_time_go_on_and_predictions_come_back(league, redis):
    fed, watched, seconds = league.fed, league.watched, count()
    with watched.socket("live") as live, fed.socket("feed") as feed:
        receive(live, "snapshot")
        redis.kill()
        feed.send(json.dumps(frame(next(seconds))))
        stored = fed.add(*random_events(1, periods=[1]))["match"]["revision"]
        assert len(watched.get("/halftime")["similar"]) == 8
        assert watched.get("/prediction")["stale"]
        assert watched.server.api.get("/status").json()["bus"] == "redis, unreachable"
        while receive(live, "snapshot")["match"]["revision"] < stored:
            pass
        redis.start()

        def comes_through():
            feed.send(json.dumps(frame(next(seconds))))
            time.sleep(0.1)
            with suppress(TimeoutError):
                return receive(live, "prediction", 0.1)

        assert eventually(comes_through)["home"] > 0


def test_a_worker_says_what_it_needs(tmp_path):
    assert "TOUCHLINE_REDIS_URL" in touchline("worker", folder=tmp_path).stderr


def test_the_compose_file_uses_real_settings_and_has_no_default_password():
    assert all("healthcheck" in service for service in COMPOSE.values())
    text = json.dumps(COMPOSE)
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", text)) == {":?"}
    names = {name for service in COMPOSE.values() for name in service.get("environment", ())}
    ours = {name.removeprefix("TOUCHLINE_").lower() for name in names if "TOUCHLINE" in name}
    assert {"database_url", "redis_url"} <= ours <= Settings.model_fields.keys()
