"""From the text of a pattern, such as `MD RB? <NN&can=VB>`, to a test on a token."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, cast, get_args

from pydantic_core import SchemaError, SchemaValidator, core_schema

from posbench import InputError
from posbench.helpers import did_you_mean
from posbench_taggers.rules.patterns import (
    ANY,
    AllOf,
    AnyOf,
    Choices,
    Element,
    Field,
    Has,
    InContext,
    Not,
    Phrase,
    Shape,
    Test,
    fold,
)

MOST_REPEATS = 50
MOST_STEPS = 1_000
MOST_DEPTH = 40

_QUOTED = r'"(?:[^"]|"")++"'
_BARE = r'[^\s"|&!<>{}?=]++'
_TERM = re.compile(rf"(?:(?P<field>[a-z]++)=)?(?:(?P<quoted>{_QUOTED})|(?P<bare>{_BARE}))")
_ELEMENT = re.compile(
    r"<(?P<target>.+)>"
    r"|(?P<body>.+?)(?P<repeat>\?|\{(?P<least>\d{1,9})(?:,(?P<most>\d{0,9}))?\})?",
    re.DOTALL,
)
_CLASS_NAME = re.compile(r"[A-Z][a-z][A-Za-z0-9]*")


def _split(text: str, separator: str) -> list[str]:
    """Split where the separator is outside quotes."""
    cuts = [match.span() for match in re.finditer(f'"[^"]*"|({separator})', text) if match[1]]
    starts = [0, *(end for _, end in cuts)]
    ends = [*(start for start, _ in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _inherited(parts: Iterable[Test | Phrase]) -> dict[str, Any]:
    """The fields that a node takes from its parts."""
    parts = list(parts)
    depth = 1 + max((part.depth for part in parts), default=0)
    if depth > MOST_DEPTH:
        raise InputError(f"definitions are nested deeper than the limit of {MOST_DEPTH}")
    return {"reads_tags": any(part.reads_tags for part in parts), "depth": depth}


def all_of(parts: Sequence[Test]) -> Test:
    return parts[0] if len(parts) == 1 else AllOf(tuple(parts), **_inherited(parts))


def any_of(parts: Sequence[Test]) -> Test:
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts), **_inherited(parts))


def none_of(parts: Sequence[Test]) -> Test:
    return Not(any_of(parts), **_inherited(parts))


def shape(expression: str) -> Shape:
    """A regular expression for the whole word, run by pydantic's engine, which is linear."""
    try:
        # Alone first, so that a stray bracket cannot pair up with those added here.
        for pattern in (expression, f"^(?:{expression})$"):
            validator = SchemaValidator(core_schema.str_schema(pattern=pattern))
    except SchemaError as error:
        cause = str(error).splitlines()[-1].strip().removeprefix("error: ")
        raise InputError(f"not a valid regular expression: {cause}") from None
    return Shape(validator.isinstance_python)


def literal(field: Field, text: str) -> str:
    """The term that tests for exactly this word or tag."""
    is_plain = re.fullmatch(_BARE, text) and "*" not in text and text != "..."
    if is_plain and field == "word" and not text.isupper():
        return text
    if is_plain and field == "tag" and text.isupper():
        return text
    spelt = text if is_plain else '"' + text.replace('"', '""') + '"'
    return spelt if field == "word" and not is_plain else f"{field}={spelt}"


class Parser:
    """Parses patterns, given the names defined so far and the valid tags, if those are known."""

    def __init__(
        self, inherited: Mapping[str, Test | Phrase], tags: Collection[str] | None = None
    ) -> None:
        self.names = ChainMap({}, dict(inherited))
        self._tags = tags
        self._clauses: dict[str, Test] = {}

    def define(self, name: str, meaning: Test | Phrase) -> None:
        if not _CLASS_NAME.fullmatch(name):
            raise InputError(f"'{name}' cannot be a name. Write it like Weekday or FiniteVerb")
        if name in self.names.maps[0]:
            raise InputError(f"'{name}' is defined twice")
        self.names[name] = meaning
        self._clauses.clear()

    def tag(self, tag: str) -> str:
        """The tag itself, provided that it is one."""
        if self._tags is not None and tag not in self._tags:
            raise InputError(
                f"'{tag}' is not in the pack's tagset. {did_you_mean(tag, self._tags)}"
            )
        if tag.split() != [tag]:
            raise InputError(f"expected one tag, not '{tag}'")
        return tag

    def pattern(self, text: str) -> Test:
        """A test for the token in angle brackets, which a pattern of one token may leave out."""
        elements, targets = self._sequence(text)
        if not targets and len(elements) == 1:
            targets = [0]
        if len(targets) != 1:
            raise InputError("mark exactly one token with angle brackets, as in DT <VB>")
        (place,) = targets
        target = elements[place].item
        if not (isinstance(target, Test) and _is_one_token([elements[place]])):
            raise InputError("the marked token must be one token, not a phrase or a repeat")
        if len(elements) == 1:
            return target
        _checked_steps([elements])
        inherited = _inherited(element.item for element in elements)
        return InContext(elements[:place], target, elements[place + 1 :], **inherited)

    def definition(self, texts: Sequence[str]) -> Test | Phrase:
        """A class of tokens if each alternative is about one token, or else a phrase."""
        alternatives, targets = zip(*map(self._sequence, texts), strict=True)
        if any(targets) or all(map(_is_one_token, alternatives)):
            return any_of([self.pattern(text) for text in texts])
        inherited = _inherited(element.item for elements in alternatives for element in elements)
        return Phrase(alternatives, steps=_checked_steps(alternatives), **inherited)

    def _test(self, text: str) -> Test:
        return all_of([self._clause(clause) for clause in _split(text, "&")])

    def _sequence(self, text: str) -> tuple[tuple[Element, ...], list[int]]:
        elements, targets = [], []
        for place, piece in enumerate(_split(text.strip(), r"\s+")):
            if not (parts := _ELEMENT.fullmatch(piece)):
                raise InputError("the pattern is empty")
            if parts["target"]:
                targets.append(place)
            elements.append(self._element(parts))
        return tuple(elements), targets

    def _element(self, parts: re.Match[str]) -> Element:
        if parts[0] == "...":
            return Element(ANY, 0, None)
        body = parts["target"] or parts["body"]
        item = self.names.get(body) or self._test(body)
        if not parts["repeat"]:
            return Element(item)
        least, most = _repeats(parts)
        if most is None and isinstance(item, Phrase):
            raise InputError(f"give the phrase {body} a largest number of repeats, as in {{0,3}}")
        return Element(item, least, most)

    def _clause(self, text: str) -> Test:
        if text not in self._clauses:
            options = self._options(text.removeprefix("!"))
            self._clauses[text] = none_of(options) if text.startswith("!") else any_of(options)
        return self._clauses[text]

    def _options(self, text: str) -> list[Test]:
        named: list[Test] = []
        terms: dict[Field, list[re.Match[str]]] = {}
        field: Field | None = None
        for option in _split(text, r"\|"):
            term = _term(option, text)
            field = cast(Field | None, term["field"]) or field
            bare = term["bare"] or ""
            if not term["field"] and _CLASS_NAME.fullmatch(bare):
                named.append(self._class(bare))
                continue
            meant = field or ("tag" if bare.isupper() else "word")
            terms.setdefault(meant, []).append(term)
            # `tag=` is for tags that the pack's tagset lacks or that look like words.
            if bare and meant != "word" and field != "tag":
                self._check_tag(bare)
        return [*(_has(field, found) for field, found in terms.items()), *named]

    def _check_tag(self, bare: str) -> None:
        choices = _choices([], [bare])
        if self._tags is not None and not any(tag in choices for tag in self._tags):
            raise InputError(
                f"'{bare}' is not in the pack's tagset. {did_you_mean(bare, self._tags)} Write a "
                "word in lower case, a repeat as in RB{1,}, and a choice as in VB|VBP"
            )

    def _class(self, name: str) -> Test:
        if name not in self.names:
            raise InputError(
                f"'{name}' is not defined above, and a word is written in lower case. "
                f"{did_you_mean(name, self.names)}"
            )
        if not isinstance(meaning := self.names[name], Test):
            raise InputError(f"{name} is a phrase, so it cannot be combined with |, & or !")
        return meaning


def _repeats(element: re.Match[str]) -> tuple[int, int | None]:
    """The least and the most, from `?`, `{2}`, `{0,2}` or `{1,}`."""
    if (written := element["repeat"]) == "?":
        return 0, 1
    least = int(element["least"])
    most = None if element["most"] == "" else int(element["most"] or least)
    if most is not None and most < max(least, 1):
        raise InputError(f"{written} repeats nothing. Write it like {{1,3}}")
    if (most or least) > MOST_REPEATS:
        raise InputError(f"{written} is past the limit of {MOST_REPEATS} repeats")
    return least, most


def _term(option: str, clause: str) -> re.Match[str]:
    if not (term := _TERM.fullmatch(option)):
        raise InputError(
            f"cannot read '{clause}'. Put no space around | or &, "
            'and double quotes around a word that has one of | & ! < > { } ? = "'
        )
    if term["field"] not in (None, *get_args(Field)):
        hint = did_you_mean(term["field"], get_args(Field))
        raise InputError(f"unknown condition '{term['field']}='. {hint}")
    return term


def _is_one_token(elements: Sequence[Element]) -> bool:
    first = elements[0]
    return list(elements) == [Element(first.item)] and isinstance(first.item, Test)


def _has(field: Field, terms: Sequence[re.Match[str]]) -> Has:
    spell = fold if field == "word" else str
    quoted = [spell(term["quoted"][1:-1].replace('""', '"')) for term in terms if term["quoted"]]
    bare = [spell(term["bare"]) for term in terms if term["bare"]]
    return Has(field, _choices(quoted, bare), reads_tags=field == "tag")


def _choices(quoted: Sequence[str], bare: Sequence[str]) -> Choices:
    exact, starts, ends = list(quoted), [], []
    for text in bare:
        if "*" not in text:
            exact.append(text)
        elif text[:-1] and "*" not in text[:-1]:
            starts.append(text[:-1])
        elif text[1:] and "*" not in text[1:]:
            ends.append(text[1:])
        else:
            raise InputError(f"'{text}' needs one * at its start or its end, as in *ing or NN*")
    return Choices(frozenset(exact), tuple(starts), tuple(ends))


def _checked_steps(alternatives: Iterable[Sequence[Element]]) -> int:
    steps = sum(
        (element.item.steps if isinstance(element.item, Phrase) else 1)
        * (element.most or element.least + 1)
        for elements in alternatives
        for element in elements
    )
    if steps > MOST_STEPS:
        raise InputError(f"written out, the pattern is past the limit of {MOST_STEPS:,} tokens")
    return steps
