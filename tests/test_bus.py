"""The bus, in process and on Redis."""

import asyncio
from contextlib import aclosing

import pytest

from touchline.bus.choice import server_bus, worker_bus
from touchline.bus.subscription import BACKLOG
from touchline.settings import Settings


@pytest.fixture(params=["in-process", "redis"])
def on_bus(request):
    """Runs a test with a server's bus, and the end of it that a worker has."""
    url = request.getfixturevalue("redis").url if request.param == "redis" else None

    async def run(test):
        async with aclosing(server_bus(Settings(redis_url=url))) as bus, asyncio.timeout(30):
            await test(bus, worker_bus(Settings(redis_url=url)) if url else bus)

    return lambda test: asyncio.run(run(test))


def test_the_newest_job_wins_and_keeps_its_matchs_place(on_bus):
    async def test(bus, worker):
        for match_id, job in (("z", b"z1"), ("b", b"b1"), ("c", b"c1"), ("z", b"z2")):
            bus.offer(match_id, job)
        bus.post("sent", "yes", 60)
        while not await bus.note("sent"):
            await asyncio.sleep(0.01)
        assert [worker.take(2) for _ in range(3)] == [[b"z2", b"b1"], [b"c1"], []]

    on_bus(test)


def test_a_workers_results_and_notes_reach_the_server(on_bus):
    async def test(bus, worker):
        async with bus.subscribe("results") as results:
            worker.publish("results", "é")
            worker.post("worker:1", "here", 60)
            worker.post("worker:2", "gone", 0.01)
            await asyncio.to_thread(worker.take, 1)
            assert await results.receive() == "é"
        assert await bus.notes("worker:") == ["here"]
        assert await bus.note("worker:1") == ("here", pytest.approx(50, abs=10))

    on_bus(test)


def test_a_reader_that_falls_behind_is_told_and_holds_up_nobody(on_bus):
    async def test(bus, _):
        async with bus.subscribe("c") as quick, bus.subscribe("c") as stopped:
            for number in range(BACKLOG + 1):
                bus.publish("c", str(number))
                assert await quick.receive() == str(number)
            assert [await stopped.receive(), await stopped.receive()] == [None, str(BACKLOG)]

    on_bus(test)


def test_a_lease_is_one_processs_until_it_runs_out_or_is_given_up(redis):
    async def run():
        settings = Settings(redis_url=redis.url)
        async with aclosing(server_bus(settings)) as one, aclosing(server_bus(settings)) as other:
            steps = [(one, 60), (other, 60), (other, 0), (one, 0), (other, 0.05)]
            assert [await bus.lease("m", s) for bus, s in steps] == [True, False, False, True, True]
            await asyncio.sleep(0.1)
            assert await one.lease("m", 60)

    asyncio.run(run())
