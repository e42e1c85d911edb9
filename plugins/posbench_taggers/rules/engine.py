"""The three stages: prepare the words, correct the tags, and object to what is still wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from posbench import Change
from posbench.helpers import Allowed
from posbench_taggers.rules.batch import Batch, Rows
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack
from posbench_taggers.rules.patterns import fold
from posbench_taggers.rules.rule import Rule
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
        fixed = _fixed_tags(rule, batch, found, allowed)
        readings = _new_readings(rule, batch, found, words)
        prepared.fixed.update(fixed)
        for (sentence, token), reading in readings.items():
            prepared.readings[sentence][token] = reading
        if touched := [*fixed, *readings]:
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
    ranked = [(rule, rank) for rank, pack in enumerate(packs) for rule in pack.stage("corrections")]
    progress = _Progress(batch, allowed, closed=[locked] * len(packs))
    settled = None
    while settled != len(progress.trace):
        settled = len(progress.trace)
        for rule, rank in ranked:
            while progress.apply(rule, rank):
                pass
    return progress.trace, progress.cycles()


def objections(packs: Sequence[Pack], batch: Batch) -> list[Objection]:
    return [
        (sentence, token, rule.name)
        for pack in packs
        for rule in pack.stage("grammar")
        for sentence, token in batch.positions(batch.find(rule.test))
    ]


@dataclass
class _Progress:
    """What the corrections have done to a batch so far. Each integer is a set of its tokens."""

    batch: Batch
    allowed: Allowed | None
    closed: list[int]
    """For each pack, what it may not change: fixed tags, and the work of the packs after it."""
    trace: list[Change] = field(default_factory=list)
    changed_by: dict[Rule, int] = field(default_factory=dict)
    wanted_again: dict[Rule, int] = field(default_factory=dict)

    def apply(self, rule: Rule, rank: int) -> bool:
        """Give a rule of the pack of this rank one turn. Returns whether it changed a tag."""
        done, wanted = self.changed_by.get(rule, 0), 0
        # All cases are matched before any tag changes.
        for found, tag in list(_cases(rule, self.batch, self.batch.find(rule.test))):
            bits = self._open_to(tag, found & ~self.closed[rank])
            wanted |= bits
            if fresh := bits & ~done:
                self.trace += (
                    Change(sentence, token, rule.name, old, tag, rule.kind)
                    for sentence, token, old in self.batch.retag(fresh, tag)
                )
        self.wanted_again[rule] = wanted & done
        if changed := wanted & ~done:
            self.changed_by[rule] = done | changed
            self.closed[:rank] = [bits | changed for bits in self.closed[:rank]]
        return bool(changed)

    def cycles(self) -> list[Objection]:
        """For each token that a rule wants again: that rule and those that changed it since."""
        stuck = {
            place: rule.name
            for rule, bits in self.wanted_again.items()
            for place in self.batch.positions(bits)
        }
        names: dict[Position, list[str]] = {}
        for change in self.trace if stuck else ():
            place = change.sentence, change.token
            if place in names or stuck.get(place) == change.rule:
                names.setdefault(place, []).append(change.rule)
        return [(*place, CYCLE + " → ".join([*rules, rules[0]])) for place, rules in names.items()]

    def _open_to(self, tag: str, bits: int) -> int:
        """Those of these tokens that lack the tag and may take it."""
        bits &= ~self.batch.tagged(tag)
        if not (bits and self.allowed):
            return bits
        return self.batch.bits(_permitted(self.batch.positions(bits), tag, self.allowed))


def _cases(rule: Rule, batch: Batch, found: int) -> Iterator[tuple[int, str]]:
    for test, tag in rule.then:
        if bits := found and found & batch.find(test):
            found ^= bits
            yield bits, tag


def _permitted(places: list[Position], tag: str, allowed: Allowed | None) -> list[Position]:
    if not allowed:
        return places
    return [(row, token) for row, token in places if tag in (allowed[row][token] or [tag])]


def _fixed_tags(
    rule: Rule, batch: Batch, found: int, allowed: Allowed | None
) -> dict[Position, str]:
    return {
        place: tag
        for bits, tag in _cases(rule, batch, found)
        for place in _permitted(batch.positions(bits), tag, allowed)
    }


def _new_readings(rule: Rule, batch: Batch, found: int, words: Rows) -> dict[Position, str]:
    if not (rule.respell or rule.read_as):
        return {}
    return {
        (sentence, token): reading
        for sentence, token in batch.positions(found)
        if (reading := _reading(rule, word := words[sentence][token], batch.lexicon)) != word
    }


def _reading(rule: Rule, word: str, lexicon: Lexicon) -> str:
    match rule.respell:
        case "lower":
            return word.lower()
        case "capitalised":
            return word.capitalize()
        case "unstretched":
            return lexicon.unstretched(word)
    return rule.read_as.get(fold(word)) or rule.read_as.get(ANY_WORD, word)
