"""The order in which tasks get a worker, and what cancelling one leaves."""

import asyncio
from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from anaphora.service.lanes import Lane
from anaphora.service.replies import HttpReply


@dataclass
class Sized:
    characters: int

    def size(self):
        return self.characters


class Counter:
    """A worker that notes what it is given."""

    def __init__(self, begun):
        self.begun, self.busy = begun, False

    async def perform(self, task):
        assert not self.busy
        self.busy = True
        self.begun.append(task.characters)
        await asyncio.sleep(0)
        self.busy = False
        return HttpReply(task.characters)


def test_a_smaller_task_overtakes_and_equal_ones_keep_their_order():
    async def run():
        lane = Lane("long", [Counter(begun)], 9)
        await asyncio.gather(*(lane.perform(Sized(n)) for n in sizes))

    begun, sizes = [], [500_000, 2_000_000, 20_000, 20_001, 1_000_000]
    asyncio.run(run())
    assert begun == [500_000, 20_000, 20_001, 1_000_000, 2_000_000]


def test_a_batch_answers_in_order_and_lets_another_request_in():
    async def run():
        lane = Lane("long", [Counter(begun), Counter(begun)], 9)
        batch = asyncio.create_task(lane.perform_all([Sized(n) for n in range(20)]))
        while not begun:
            await asyncio.sleep(0)
        await lane.perform(Sized(-1))
        return await batch

    begun = []
    assert [reply.status for reply in asyncio.run(run())] == list(range(20))
    assert begun.index(-1) <= 4


@given(st.lists(st.none() | st.integers(0, 12), max_size=8), st.integers(1, 3))
def test_no_worker_is_lost_whenever_tasks_are_cancelled(moments, workers):
    async def run():
        lane = Lane("short", [Counter([]) for _ in range(workers)], 9)
        jobs = [asyncio.create_task(lane.perform(Sized(n))) for n in range(len(moments))]
        for moment in range(60):
            for job, when in zip(jobs, moments, strict=True):
                if when == moment:
                    job.cancel()
            await asyncio.sleep(0)
        assert lane.busy == 0
        kept = [number for number, when in enumerate(moments) if when is None]
        assert [jobs[number].result().status for number in kept] == kept

    asyncio.run(run())
