"""The three stages: prepare the words, correct the tags, and object to what is still wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from posbench import Allowed, Change
from posbench_taggers.rules.batch import Batch, Rows
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack, Rule
from posbench_taggers.rules.patterns import fold
from posbench_taggers.rules.schema import ANY_WORD

Position = tuple[int, int]
Objection = tuple[int, int, str]

CYCLE = "cycle: "


@dataclass
class Prepared:
    """What the base tagger is to see."""

    readings: list[list[str]]
    fixed: dict[Position, str] = field(default_factory=dict)
    rules: dict[Position, Rule] = field(default_factory=dict)
    """The rule that fixed or respelt each token."""


def prepare(
    packs: Sequence[Pack], words: Rows, lexicon: Lexicon, allowed: Allowed | None = None
) -> Prepared:
    """Every rule sees the words as typed. Of two for one token, the later one is followed."""
    prepared = Prepared([list(row) for row in words])
    rules = [rule for pack in packs for rule in pack.stage("before")]
    if not rules:
        return prepared
    batch = Batch(words, lexicon)
    free = batch.tokens
    for rule in reversed(rules):
        found = batch.find(rule.test) & free
        touched = []
        for bits, tag in _cases(rule, batch, found):
            for sentence, token in batch.positions(bits):
                if _permits(allowed, sentence, token, tag):
                    prepared.fixed[sentence, token] = tag
                    touched.append((sentence, token))
        for sentence, token in batch.positions(found) if rule.respell or rule.read_as else ():
            word = words[sentence][token]
            if (reading := _reading(rule, word, lexicon)) != word:
                prepared.readings[sentence][token] = reading
                touched.append((sentence, token))
        if touched:
            prepared.rules.update(dict.fromkeys(touched, rule))
            free &= ~batch.bits(touched)
    return prepared


def correct(
    packs: Sequence[Pack], batch: Batch, locked: int = 0, allowed: Allowed | None = None
) -> tuple[list[Change], list[Objection]]:
    """Apply the corrections in order until none changes anything. Returns changes and cycles.

    This ends because a rule changes a token at most once. If it asks for a second turn, other
    rules have undone its work, and together they are a cycle.
    """
    trace: list[Change] = []
    changed_by = {rule: 0 for pack in packs for rule in pack.stage("corrections")}
    wanted_again = dict.fromkeys(changed_by, 0)
    # What a pack has changed is closed to the packs before it.
    closed = [locked] * len(packs)

    def apply(rule: Rule, rank: int) -> bool:
        wanted_again[rule] = changed = 0
        for bits, tag in list(_cases(rule, batch, batch.find(rule.test))):
            bits &= ~(batch.tagged(tag) | closed[rank])
            if bits and allowed:
                places = batch.positions(bits)
                bits = batch.bits(place for place in places if _permits(allowed, *place, tag))
            wanted_again[rule] |= bits & changed_by[rule]
            if bits := bits & ~changed_by[rule]:
                changed |= bits
                trace.extend(
                    Change(sentence, token, rule.name, old, tag, rule.kind)
                    for sentence, token, old in batch.retag(bits, tag)
                )
        if changed:
            changed_by[rule] |= changed
            closed[:rank] = [bits | changed for bits in closed[:rank]]
        return bool(changed)

    ranked = [(rule, rank) for rank, pack in enumerate(packs) for rule in pack.stage("corrections")]
    settled = None
    while settled != len(trace):
        settled = len(trace)
        for rule, rank in ranked:
            while apply(rule, rank):
                pass
    stuck = {place: rule for rule, bits in wanted_again.items() for place in batch.positions(bits)}
    return trace, _cycles(stuck, trace)


def objections(packs: Sequence[Pack], batch: Batch) -> list[Objection]:
    return [
        (sentence, token, rule.name)
        for pack in packs
        for rule in pack.stage("grammar")
        for sentence, token in batch.positions(batch.find(rule.test))
    ]


def _cases(rule: Rule, batch: Batch, found: int) -> Iterator[tuple[int, str]]:
    for test, tag in rule.then:
        if bits := found and found & batch.find(test):
            found ^= bits
            yield bits, tag


def _permits(allowed: Allowed | None, sentence: int, token: int, tag: str) -> bool:
    choices = allowed[sentence][token] if allowed else None
    return not choices or tag in choices


def _reading(rule: Rule, word: str, lexicon: Lexicon) -> str:
    match rule.respell:
        case "lower":
            return word.lower()
        case "capitalised":
            return word.capitalize()
        case "unstretched":
            return lexicon.unstretched(word)
    return rule.read_as.get(fold(word)) or rule.read_as.get(ANY_WORD, word)


def _cycles(stuck: dict[Position, Rule], trace: Sequence[Change]) -> list[Objection]:
    names: dict[Position, list[str]] = {}
    for sentence, token, rule, *_ in trace if stuck else ():
        place = sentence, token
        if place in names or (place in stuck and stuck[place].name == rule):
            names.setdefault(place, []).append(rule)
    return [(*place, CYCLE + " → ".join([*rules, rules[0]])) for place, rules in names.items()]
