"""Running one job: the function that every worker calls, here or on a cluster."""

from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack
from time import perf_counter

from posbench.core.registry import Registry
from posbench.engine.models import Models
from posbench.engine.reuse import answering
from posbench.engine.tasks import Cost, Model, Reply, Tagged, Task
from posbench.engine.workspace import Workspace
from posbench.taggers.tagging import annotate, as_layers


def execute(
    model: Model,
    tasks: Sequence[Task],
    keeps_model: bool,
    pending: Container[str],
    workspace: Workspace,
    registry: Registry,
) -> Iterator[Reply]:
    """Yield each result as soon as it exists. Whatever the tagger raises ends the job."""
    with ExitStack() as cleanup:
        models, is_warm = Models(workspace, registry, cleanup), False
        tagger = models.obtain(model, keeps_model)
        yield model.key, None
        for task in (task for task in tasks if any(key in pending for key in task.chunks)):
            corpus = task.words.load()
            words = [sentence.words for sentence in corpus]
            known = {key: workspace.store.read_whole(keys) for key, keys in task.inner.items()}
            for key, chunk in (each for each in task.chunks.items() if each[0] in pending):
                if not is_warm:
                    # Compiling and lazy loading belong to the load time, not to tokens per second.
                    started, is_warm = perf_counter(), True
                    annotate(tagger, words, task.allowed, slice(chunk.start, chunk.start + 1))
                    models.load_seconds += perf_counter() - started
                reused = list[Cost]()
                with ExitStack() as shortcuts:
                    for inner, tags in known.items():
                        shortcuts.enter_context(
                            answering(
                                models.ready[inner], tags, corpus, task.allowed, chunk, reused
                            )
                        )
                    started = perf_counter()
                    tagging = annotate(tagger, words, task.allowed, chunk)
                    cost = models.cost(model, perf_counter() - started, reused)
                yield key, Tagged(as_layers(tagging, model.layers, words, chunk), [cost])
