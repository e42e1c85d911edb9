"""A job as it travels to a worker, with the little that must be known of it on the way."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from posbench.engine.tasks import Job
from posbench.engine.workspace import Workspace


@dataclass(frozen=True)
class Needs:
    """The process that a job needs. No two taggers share one, so memory is measured apart."""

    tagger: str
    threads: int
    timeout: float | None
    memory_gb: float | None
    uses_gpu: bool


@dataclass(frozen=True)
class Order:
    packed: bytes
    corpora: Set[str]
    needs: Needs
    tags: Sequence[str]
    model: str
    inner_models: Sequence[str]
    inner_tags: Set[str] = frozenset()
    """Predictions that would spare the wrapped taggers their work, where they exist."""

    @classmethod
    def of(cls, job: Job, workspace: Workspace) -> "Order":
        fit = job.fit
        return cls(
            *workspace.pack(job),
            Needs(fit.name, fit.threads, fit.timeout, fit.memory_gb, fit.uses_gpu),
            [task.key for task in job.tags],
            fit.key,
            [inner.key for inner in fit.inner() if inner.saves],
            {key for task in job.tags for key in task.inner.values()},
        )
