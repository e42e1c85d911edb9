"""Tagging a text: the path of a run, without the counting."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, chdir
from dataclasses import replace
from pathlib import Path

from posbench.core import limits
from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, TaggerError, did_you_mean
from posbench.core.layer import Layer
from posbench.core.registry import Registry, get_tagset
from posbench.core.tagger import Tagger
from posbench.corpora.layers import layers_in, usual_name
from posbench.engine.models import Models
from posbench.engine.predict import Engine, Resources
from posbench.engine.tasks import Failed, Model, Tagged
from posbench.experiments.base import Selection, Trial
from posbench.scoring.rubric import Method
from posbench.suite.fairness import emitted_tagset, require_words
from posbench.suite.load import Suite
from posbench.suite.plan import passes, trials_of
from posbench.suite.recipes import Recipe
from posbench.taggers.options import family
from posbench.taggers.saving import close, load_model, save_model
from posbench.taggers.tagging import PerLayer, tagged_in_chunks
from posbench.workflows.tuning import tune


def training_in(
    suite: Suite, tagger: str, test_corpus: str | None, asked: Method
) -> tuple[Recipe, Sequence[Corpus], Selection | None, Method]:
    """How a suite trains a tagger, on the whole of each corpus. Layers that are `asked` for win."""
    if test_corpus and test_corpus not in suite.corpora:
        hint = did_you_mean(test_corpus, suite.corpora)
        raise InputError(f"unknown corpus '{test_corpus}'. {hint}")
    recipe, choices = suite.recipe(tagger, test_corpus or ""), {}
    if recipe.unavailable:
        raise InputError(f"tagger '{tagger}' cannot run: {recipe.unavailable}")
    if not suite.experiments:
        if recipe.learns and not suite.corpora:
            raise InputError(f"tagger '{tagger}' needs training data: add --train CORPUS")
        if suite.corpora and not recipe.learns:
            raise InputError(f"tagger '{tagger}' is not trained: leave out --train")
        return recipe, list(suite.corpora.values()), None, asked
    for entry in suite.experiments:
        method = entry.model_copy(update={"layers": asked.layers or entry.layers})
        with suite.at(entry):
            for trial in trials_of(suite, entry, limits.TASKS_PER_SUITE):
                if test_corpus in (None, trial.test.corpus.name):
                    label = " ".join([trial.train_label, *method.layers])
                    choices[label] = (
                        recipe,
                        [part.corpus for part in trial.train],
                        trial.dev,
                        method,
                    )
    if not choices or (len(choices) > 1 and recipe.learns):
        raise InputError(
            f"tagger '{tagger}' has {len(choices)} training sets here ({', '.join(choices)}). "
            "Name an experiment or a test corpus that leaves one."
        )
    return next(iter(choices.values()))


def train_and_tag(
    suite: Suite,
    recipe: Recipe,
    corpora: Sequence[Corpus],
    dev: Selection | None,
    method: Method,
    text: Corpus | None,
    keep_escapes: bool,
    save: Path | None,
    resources: Resources,
    notify: Callable[[str], None],
) -> dict[str, Layer]:
    """The text's layers, from the models that a run would use. `save` is where to keep those."""
    train = [suite.shelf.prepared(corpus, method) for corpus in corpora] if recipe.learns else []
    groups = _passes(suite, recipe, train, method, notify)
    keeps_escapes = not method.normalise or bool(train and not any(map(_is_unescaped, train)))
    shown = text or Corpus("", ())
    if not (keeps_escapes or keep_escapes):
        shown = _unescaped(shown)
    dev = dev and replace(dev, corpus=suite.shelf.prepared(dev.corpus, method))
    trial = Trial([Selection(corpus) for corpus in train], Selection(shown), dev=dev)
    with ExitStack() as cleanup:
        engine = Engine(suite, resources, cleanup)
        tune(engine, [(recipe, trial, method, layers) for layers in groups], lambda *_: None)
        tasks = [engine.planner.task(recipe, trial, method, layers) for layers in groups]
        models = [task.model for task in tasks]
        results = engine.predict(tasks if text else (), lambda *_: None, models if save else ())
        for failed in (each for each in results.values() if isinstance(each, Failed)):
            if failed.is_bad_input:
                raise InputError(failed.cause)
            raise TaggerError(f"the tagger failed: {failed.cause}")
        names = [model.layers or _learnt_layer(model) for model in models]
        if save:
            save = save.absolute()
            cleanup.enter_context(chdir(suite.folder))
            taggers = list(map(Models(engine.workspace, suite.registry, cleanup).obtain, models))
            for tagger, layers in zip(taggers, names, strict=True):
                tagger.wanted_layers, tagger.keeps_escapes = layers, keeps_escapes
            save_model(PerLayer.of(taggers), save)
    found = [each for task in tasks if isinstance(each := results.get(task.key), Tagged)]
    return _named(
        [name for each in names for name in each], [x for each in found for x in each.layers]
    )


def tag_with_model(
    path: Path,
    registry: Registry,
    trust: bool,
    asked: Method,
    text: Corpus | None,
    save: Path | None,
) -> dict[str, Layer]:
    """The text's layers from a saved model: those that are asked for, or all that it has."""
    if not path.is_file():
        raise InputError("there is no such model file", path)
    tagger = load_model(path, registry, trust=trust)
    try:
        if save:
            save_model(tagger, save)
        if text and asked.normalise and not tagger.keeps_escapes:
            text = _unescaped(text)
        return _tagged(tagger, text, asked.layers) if text else {}
    finally:
        close(tagger)


def _tagged(tagger: Tagger, text: Corpus, layers: Sequence[str]) -> dict[str, Layer]:
    can_give = tagger.wanted_layers or tuple(tagger.traits(tagger.options).layers)
    if not can_give and layers[1:]:
        raise InputError("this model gives one layer")
    for name in (name for name in layers if can_give and name not in can_give):
        raise InputError(f"this model does not give {name}. {did_you_mean(name, can_give)}")
    for part in family(tagger):
        part.wants_confidences = False
    tagger.wanted_layers = tagger.wanted_layers or tuple(layers)
    found = _named(tagger.wanted_layers, tagged_in_chunks(tagger, [each.words for each in text]))
    return {name: found[name] for name in layers or found}


def _unescaped(text: Corpus) -> Corpus:
    """The text with `(` for -LRB- and so on."""
    plain = get_tagset("penn").normalise_words
    return replace(text, sentences=tuple(each._replace(words=plain(each.words)) for each in text))


def _passes(
    suite: Suite,
    recipe: Recipe,
    train: Sequence[Corpus],
    method: Method,
    notify: Callable[[str], None],
) -> list[tuple[str, ...]]:
    for corpus in train:
        require_words(corpus)
    layers = layers_in(method.layers, None, train, notify)
    groups = passes(suite, recipe, layers, [*train, *suite.extra_train(recipe, method, ())])
    given = [name for group in groups for name in group]
    if method.layers and not given:
        raise InputError(f"tagger '{recipe.name}' can give none of {', '.join(method.layers)}")
    for name in (name for name in layers if name not in given):
        notify(f"{recipe.name} does not give {name}, so that layer is left as it is.")
    for name in given or [""]:
        having = [suite.shelf.on(c, (name,) * bool(name)) for c in train if name in ("", *c.layers)]
        emitted_tagset(recipe, having, suite, method, name)
    return groups


def _is_unescaped(corpus: Corpus) -> bool:
    tagsets = [corpus.tagset, *(layer.tagset for layer in corpus.layers.values())]
    return any(tagset and tagset.word_spellings for tagset in tagsets)


def _learnt_layer(model: Model) -> tuple[str, ...]:
    """The name that its training data has for its tags, unless it may give others."""
    names = {part.corpus.layer for part in model.train}
    is_sure = len(names) == 1 and not any(model.inner())
    return tuple(filter(None, names)) if is_sure else ()


def _named(names: Sequence[str], layers: Sequence[Layer]) -> dict[str, Layer]:
    return dict(zip(names or (usual_name(each.tags) for each in layers), layers, strict=False))
