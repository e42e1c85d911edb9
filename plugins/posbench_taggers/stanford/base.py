"""What CoreNLP's tagger and its parser have in common: one long-lived JVM that answers lines."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import posbench
from posbench_taggers.adapting.options import LibraryOptions, PositiveNumber
from posbench_taggers.adapting.text import Sentences, penn_quoted
from posbench_taggers.stanford import corenlp

if TYPE_CHECKING:
    from posbench_taggers.adapting.child import Child

# CoreNLP takes these words for the end of a line and of a sentence. The parser dies on the second.
_RESERVED = {"*NL*": "*nl*", ".$.": ".$.$"}


class JavaOptions(LibraryOptions):
    java_options: tuple[str, ...] = ()
    """Arguments for the JVM, such as -Xmx4g."""
    patience: PositiveNumber = 60
    """Seconds that the JVM may sit idle before it counts as hung."""

    @property
    def reads_other_files(self) -> bool:
        """Whether the JVM may be told of code or data that posbench does not know."""
        return not all(option.startswith(("-Xm", "-Xss")) for option in self.java_options)

    def spelt(self, words: Sequence[str]) -> list[str]:
        if self.is_pretrained:
            # The English models know Penn's quotes, but not its names for brackets.
            words = penn_quoted(words)
        return [_RESERVED.get(word, word) for word in super().spelt(words)]


class JavaTagger(posbench.Tagger):
    # These describe the English models that ship with CoreNLP.
    tagset = "ontonotes"
    trained_on = ("conll2000", "ewt:train", "OntoNotes", "CRAFT", "QuestionBank")
    main_class: ClassVar[str]
    english_model: ClassVar[str]
    options: JavaOptions
    _jvm: "Child | None" = None

    @classmethod
    def traits(cls, options: JavaOptions) -> posbench.Traits:
        english = cls.english_model if options.is_pretrained else None
        traits = super().traits(options)
        if not english:
            traits = replace(traits, tagset=None, trained_on=())
        return replace(
            options.describe(traits),
            unavailable=corenlp.why_unavailable(english),
            depends_on=corenlp.identity(english),
            cacheable=traits.cacheable and not options.reads_other_files,
            runs=[
                *(f"Java with the option {option}" for option in options.java_options),
                *([] if english else ["a CoreNLP model, which is serialised Java objects"]),
            ],
            downloads=corenlp.downloads(),
        )

    def close(self) -> None:
        if self._jvm:
            self._jvm.close()
        super().close()

    def serving_arguments(self) -> list[str]:
        """The arguments that make `main_class` answer each line with word/TAG pairs."""
        raise NotImplementedError

    def start(self, arguments: Sequence[str], folder: Path) -> "Child":
        from posbench_taggers.adapting.child import Child

        english = self.english_model if self.options.is_pretrained else None
        java = corenlp.command(self.main_class, english, self.options.java_options)
        return Child("CoreNLP", [*java, *arguments], folder, self.options.patience)

    def ask(self, sentences: Sentences) -> list[list[str]]:
        """Tag sentences that all have words: the JVM would never answer a blank line."""
        if not (self._jvm and self._jvm.is_open):
            self._jvm = self.start(self.serving_arguments(), Path(tempfile.gettempdir()))
        # The tagger builds a tokeniser for each "\n", but U+2028 ends a sentence just as well.
        request = "\u2028".join(" ".join(self.options.spelt(words)) for words in sentences)
        answers = self._jvm.ask(f"{request}\n", len(sentences))
        rows = []
        for words, answer in zip(sentences, answers, strict=True):
            pairs = [pair.rpartition("/") for pair in answer.split()]
            if len(pairs) != len(words) or not all(word and tag for word, _, tag in pairs):
                self._jvm.close()
                raise posbench.TaggerError(
                    kind=f"CoreNLP printed something other than word/TAG for {len(words)} tokens"
                )
            rows.append([tag for _, _, tag in pairs])
        return rows
