"""Running one job: the function that every worker calls, here or on a cluster."""

from collections.abc import Iterator
from contextlib import ExitStack
from time import perf_counter

from posbench.core.errors import TaggerError
from posbench.core.numbering import Numbering
from posbench.core.prediction import Cost, Prediction
from posbench.core.registry import Registry
from posbench.core.tagger import Change, Tagger, checked_tags
from posbench.engine.events import Event, Fitted, Tagged
from posbench.engine.models import Models, seed_libraries
from posbench.engine.reuse import answering
from posbench.engine.tasks import Job, Tag
from posbench.engine.workspace import Workspace


def execute(job: Job, workspace: Workspace, registry: Registry) -> Iterator[Event]:
    """Yield each result as soon as it exists. Whatever the tagger raises ends the job."""
    with ExitStack() as cleanup:
        models = Models(workspace, registry, cleanup)
        tagger = models.obtain(job.fit, job.keeps_model)
        yield Fitted()
        for number, task in enumerate(job.tags):
            sentences = task.words.load().words
            if number == 0:
                # Compiling and lazy loading belong to the load time, not to tokens per second.
                started = perf_counter()
                tagger.annotate([list(sentences[0])], task.allowed and task.allowed[:1])
                models.load_seconds += perf_counter() - started
            yield Tagged(task.key, _predict(tagger, task, sentences, models))


def _predict(tagger: Tagger, task: Tag, sentences: list[list[str]], models: Models) -> Prediction:
    seed_libraries(task.fit.seed)
    # From the corpus itself, since a tagger may change the lists that it is given.
    words, reused = [sentence.words for sentence in task.words.load()], list[Cost]()
    with ExitStack() as shortcuts:
        for fit, key in task.inner.items():
            # The cache has only the number of objections, and a wrapper may want them whole.
            if (known := models.workspace.store.read(key)) and not known.objections:
                inner = models.ready[fit]
                shortcuts.enter_context(answering(inner, words, task.allowed, known, reused))
        started = perf_counter()
        tagging = tagger.annotate(sentences, task.allowed)
        seconds = perf_counter() - started
    tags = checked_tags(words, tagging.tags)
    trace = [Change(int(row), int(at), *map(str, rest)) for row, at, *rest in tagging.trace]
    for change in trace:
        if not (
            0 <= change.sentence < len(tags) and 0 <= change.token < len(tags[change.sentence])
        ):
            raise TaggerError(change.rule, kind="a rule is traced to a token that does not exist")
    labels = Numbering[str]()
    numbers = labels.encode(tags)
    objections = len(tagging.objections) if trace or tagging.objections else None
    return Prediction(
        list(map(str, labels)), numbers, trace, objections, models.cost(seconds, reused)
    )
