"""A worker that acknowledges records before it has processed them, to show that chaos notices."""

import asyncio

from wirelens.streams.broker.agent import Agent
from wirelens.streams.broker.cluster import Record
from wirelens.streams.cli.app import main


async def _consume(self, stream):
    tasks = set()

    async def take(record):
        async with self._turn():
            await (await self._partition(record.partition)).take(record)

    async for event in stream.noack().events():
        tasks.add(asyncio.create_task(take(Record.of(event.message))))
        event.message.decref()
        await stream.ack(event)


Agent._consume = _consume
main()
