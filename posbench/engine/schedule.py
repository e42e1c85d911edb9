"""Deciding which jobs are needed, and running them in an order that respects their needs."""

import queue
import threading
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Protocol

from posbench.engine.tasks import Failed, Job, Model, Reply, Task
from posbench.engine.workspace import Workspace


class Runner(Protocol):
    is_one_machine: bool

    def run(self, job: Job) -> Iterator[Reply]: ...


def jobs_for(
    tasks: Sequence[Task], done: Container[str], wanted: Sequence[Model], workspace: Workspace
) -> list[Job]:
    """One job per model, with each tagger's jobs together and those that others wait for first.

    The models that are `wanted` are made and kept even if they have nothing left to tag.
    """
    work: dict[Model, list[Task]] = {}
    for task in tasks:
        if not all(key in done for key in task.chunks):
            work.setdefault(task.model, []).append(task)
    inner = (each for model in (*work, *wanted) for each in model.inner())
    kept = {model: None for model in (*inner, *wanted) if model.saves}
    for model in kept:
        if not workspace.store.model(model.key).exists():
            work.setdefault(model, [])
    taggers, jobs = list(dict.fromkeys(model.name for model in (*kept, *work))), []
    for model, own in sorted(work.items(), key=lambda item: taggers.index(item[0].name)):
        # The model of a fold serves once, and would fill the cache for nothing.
        keeps = model.saves and (model in kept or any(task.words.indices is None for task in own))
        job = Job(
            *workspace.pack((model, own, keeps)),
            model.name,
            model.limits,
            model.uses_gpu,
            model.key,
            keeps,
            [[key for key in task.chunks if key not in done] for task in own],
            [each.key for each in model.inner() if each.saves],
            {key for task in own for keys in task.inner.values() for key in keys},
        )
        jobs.append(job)
    return jobs


def run_jobs(
    jobs: Sequence[Job], runner: Runner, cores: int, on_change: Callable[[Sequence[Job]], None]
) -> Iterator[tuple[Job, Reply]]:
    """Every reply to every job. `on_change` is told which jobs are running."""
    waiting, running = list(jobs), list[Job]()
    unmade = {key for job in jobs for keys in ([job.model], *job.tasks) for key in keys}
    broken: dict[str, Failed] = {}
    messages: queue.SimpleQueue[tuple[Job, Reply | Exception | None]] = queue.SimpleQueue()

    def relay(job: Job) -> None:
        try:
            failed = next(filter(None, map(broken.get, job.inner_models)), None)
            for reply in [(job.model, failed)] if failed else runner.run(job):
                messages.put((job, reply))
        except Exception as error:
            messages.put((job, error))
        messages.put((job, None))

    def next_job() -> Job | None:
        free = cores - sum(job.limits.threads for job in running)
        # The pool would make a second GPU job wait, but on a core that others could use.
        gpu_is_taken = runner.is_one_machine and any(job.uses_gpu for job in running)
        ready = (
            job
            for job in waiting
            if unmade.isdisjoint([*job.inner_models, *job.inner_chunks])
            and (job.limits.threads <= free or not running)
            and not (job.uses_gpu and gpu_is_taken)
        )
        return next(ready, None) if free > 0 else None

    while waiting or running:
        while job := next_job():
            waiting.remove(job)
            running.append(job)
            threading.Thread(target=relay, args=(job,), daemon=True).start()
        on_change(running)
        job, message = messages.get()
        if isinstance(message, Exception):
            raise message
        if message is None:
            running.remove(job)
            unmade.difference_update([job.model], *job.tasks)
            continue
        yield job, message
        key, result = message
        unmade.discard(key)
        if key == job.model and isinstance(result, Failed):
            lead = f"the tagger that it wraps, '{job.tagger}', failed: "
            broken[key] = Failed(lead + result.kind, lead + result.cause)
