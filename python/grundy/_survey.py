"""Surveys, on this machine or on a Dask cluster."""

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._settings import Range, Settings, ends

if TYPE_CHECKING:
    from distributed import Client

# How many games are with the scheduler at once.
_IN_FLIGHT = 10_000

_INTEGERS = ("checked_to", "last_rare", "max", "max_at", "period", "preperiod", "saltus")


def survey(
    *family: str | int | os.PathLike[str],
    params: Mapping[str, Range] | None = None,
    set: Mapping[str, object] | None = None,
    output: str | os.PathLike[str] | None = None,
    heaps: int = 10**5,
    time_limit: float | None = 60,
    memory_limit: int = 2**30,
    misere: bool = False,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    client: Client | None = None,
) -> list[dict[str, Any]]:
    """Seeks the period of each game of a family, and gives their records in order.

    `family` is the command's words: `"octal", 3`, `"subtract", 3, 20`, `"list", path`, or rules
    whose `params` run over ranges while those in `set` stay fixed. The limits are for each game.
    With `output` the survey resumes, and with `client` its games run on that cluster.
    """
    settings = Settings(time_limit=time_limit, memory_limit=memory_limit, threads=threads)
    words = [str(word) for word in family]
    for name, given in (params or {}).items():
        span = ends(given)
        words.append(f"{name}={span}" if isinstance(span, str) else f"{name}={span[0]}..{span[1]}")
    fixed = {name: str(value) for name, value in (set or {}).items()}
    share = None if shard is None else f"{shard[0]}/{shard[1]}"
    running = _native.Survey(
        words, fixed, misere, share, (heaps, settings.time_limit, memory_limit), output
    )
    try:
        if client is None:
            running.run(Settings(threads=threads))
        else:
            _spread(running, client)
    finally:
        lines = running.close()
    return [_record(line) for line in lines]


def _record(line: str) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(line)
    return record | {name: int(record[name]) for name in _INTEGERS if record.get(name)}


def _examine(task: str) -> str:
    return _native.examine(task)


def _spread(running: _native.Survey, client: Any) -> None:  # noqa: ANN401 (Dask has few types)
    """Only this process writes. Dask gives a lost worker's games to another."""
    import distributed

    tasks, run = enumerate(running.tasks()), uuid.uuid4().hex
    waiting: Any = distributed.as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
    sent: dict[str, str] = {}

    def send(count: int) -> None:
        for index, task in islice(tasks, count):
            key = f"grundy-{run}-{index}"
            sent[key] = task
            waiting.add(client.submit(_examine, task, key=key))

    send(_IN_FLIGHT)
    for future in waiting:
        task = sent.pop(future.key)
        try:
            line = future.result()
        except distributed.KilledWorker:
            line = _native.give_up(task, "the workers that tried this game died")
        running.keep(line)
        send(1)
