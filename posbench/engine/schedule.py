"""Deciding which jobs are needed, and running them in an order that respects their needs."""

import queue
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from posbench.engine.events import Event, Failed, Fitted
from posbench.engine.orders import Order
from posbench.engine.store import Store
from posbench.engine.tasks import Fit, Job, Tag


class Runner(Protocol):
    is_one_machine: bool

    def run(self, order: Order) -> Iterator[Event]: ...


def jobs_for(tasks: Sequence[Tag], store: Store) -> list[Job]:
    """One job per model, with each tagger's jobs together and those that others wait for first."""
    tags: dict[Fit, list[Tag]] = {}
    for task in tasks:
        tags.setdefault(task.fit, []).append(task)
    shared = {inner: None for fit in tags for inner in fit.inner() if inner.saves}
    for inner in shared:
        if not store.model(inner.key).exists():
            tags.setdefault(inner, [])
    taggers = list(dict.fromkeys(fit.name for fit in (*shared, *tags)))
    return [
        # The model of a fold serves once, and would fill the cache for nothing.
        Job(fit, own, fit in shared or any(task.words.indices is None for task in own))
        for fit, own in sorted(tags.items(), key=lambda item: taggers.index(item[0].name))
    ]


def run_jobs(
    orders: Mapping[Job, Order],
    runner: Runner,
    cores: int,
    on_change: Callable[[Sequence[Job]], None],
) -> Iterator[tuple[Job, Event]]:
    """Every event of every job. `on_change` is told which jobs are running."""
    waiting, running = list(orders), list[Job]()
    unfitted = {job.fit.key for job in orders}
    untagged = {key for order in orders.values() for key in order.tags}
    broken: dict[str, Failed] = {}
    messages: queue.SimpleQueue[tuple[Job, Event | Exception | None]] = queue.SimpleQueue()

    def relay(job: Job) -> None:
        try:
            for event in runner.run(orders[job]):
                messages.put((job, event))
        except Exception as error:
            messages.put((job, error))
        messages.put((job, None))

    def next_job() -> Job | None:
        free = cores - sum(job.fit.threads for job in running)
        # The pool would make a second GPU job wait, but on a core that others could use.
        gpu_is_taken = runner.is_one_machine and any(job.fit.uses_gpu for job in running)
        ready = (
            job
            for job in waiting
            if unfitted.isdisjoint(orders[job].inner_models)
            and untagged.isdisjoint(orders[job].inner_tags)
            and (job.fit.threads <= free or not running)
            and not (job.fit.uses_gpu and gpu_is_taken)
        )
        return next(ready, None) if free > 0 else None

    while waiting or running:
        while job := next_job():
            waiting.remove(job)
            running.append(job)
            if failed := next(filter(None, map(broken.get, orders[job].inner_models)), None):
                messages.put((job, failed))
                messages.put((job, None))
            else:
                threading.Thread(target=relay, args=(job,), daemon=True).start()
        on_change(running)
        job, message = messages.get()
        if isinstance(message, Exception):
            raise message
        if message is None:
            running.remove(job)
            untagged.difference_update(orders[job].tags)
        else:
            yield job, message
        if isinstance(message, Failed) and message.key is None:
            lead = f"the tagger that it wraps, '{job.fit.name}', failed: "
            broken[job.fit.key] = Failed(lead + message.kind, lead + message.cause)
        if message is None or isinstance(message, Fitted):
            unfitted.discard(job.fit.key)
