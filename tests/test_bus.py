import asyncio

from touchline.bus.local import BACKLOG, FanOut, JobSlots


def test_the_newest_job_wins_and_keeps_its_matchs_place():
    slots = JobSlots()
    for match_id, job in (("a", "a1"), ("b", "b1"), ("a", "a2")):
        slots.offer(match_id, job)
    assert [slots.take(), slots.take()] == ["a2", "b1"]
    slots.close()
    assert slots.take() is None


def test_a_reader_that_falls_behind_is_told_and_holds_up_nobody():
    async def run():
        channels = FanOut()
        with channels.subscribe("c") as quick, channels.subscribe("c") as stopped:
            for number in range(BACKLOG + 1):
                channels.publish("c", str(number))
                assert await quick.receive() == str(number)
            assert [await stopped.receive(), await stopped.receive()] == [None, str(BACKLOG)]

    asyncio.run(run())
