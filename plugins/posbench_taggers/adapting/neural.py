"""What the taggers that run on PyTorch share."""

import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypeVar

import posbench
from posbench_taggers.adapting.machine import thread_share
from posbench_taggers.adapting.options import LibraryOptions
from posbench_taggers.adapting.text import Sentences

# A batch is padded to its longest word, so one huge token would take all the memory.
_WORD_END = 100

Tag = TypeVar("Tag")


class NeuralOptions(LibraryOptions):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """`auto` takes a GPU if PyTorch sees one."""

    def describe(self, traits: posbench.Traits) -> posbench.Traits:
        # Asking PyTorch would take seconds, so this looks for NVIDIA's driver.
        finds_gpu = self.device == "auto" and shutil.which("nvidia-smi") is not None
        return replace(super().describe(traits), uses_gpu=self.device == "cuda" or finds_gpu)

    def torch_device(self) -> str:
        import torch

        if self.device != "cpu" and torch.cuda.is_available():
            return "cuda"
        if self.device == "cuda":
            raise posbench.TaggerError(kind="`device` is cuda, but PyTorch sees no GPU")
        return "cpu"

    def spelt(self, words: Sequence[str]) -> list[str]:
        return [
            word if len(word) <= 2 * _WORD_END else word[:_WORD_END] + word[-_WORD_END:]
            for word in super().spelt(words)
        ]


def as_pretrained(
    traits: posbench.Traits,
    tagset: str | None,
    trained_on: Sequence[str],
    download: str,
    find_files: Callable[[], Sequence[Path]],
) -> posbench.Traits:
    """The traits of a published model, which `posbench fetch` knows as `download`."""
    files = () if traits.unavailable else find_files()
    lack = f"{traits.unavailable}, then" if traits.unavailable else "its model is not downloaded:"
    return replace(
        traits,
        tagset=tagset,
        trained_on=(*trained_on, *traits.trained_on),
        unavailable=None if files else f"{lack} posbench fetch {download}",
        depends_on=files,
        downloads=(download,),
    )


@contextmanager
def running_torch() -> Iterator[None]:
    """Run on the worker's share of the cores, with no log and nothing on stdout."""
    import torch

    threads_before, disabled_before = torch.get_num_threads(), logging.root.manager.disable
    torch.set_num_threads(thread_share() or threads_before)
    logging.disable(logging.WARNING)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        logging.disable(disabled_before)
        torch.set_num_threads(threads_before)


def tag_in_batches(
    tag: Callable[[Sentences], Iterable[list[Tag]]], sentences: Sentences, tokens: int
) -> list[list[Tag]]:
    """`tag` on batches of like length, with the rows back in the order of the sentences."""
    rows: list[list[Tag]] = [[] for _ in sentences]
    for batch in length_sorted_batches(sentences, tokens):
        for position, row in zip(batch, tag([sentences[at] for at in batch]), strict=True):
            rows[position] = row
    return rows


def length_sorted_batches(sentences: Sentences, tokens: int) -> list[list[int]]:
    """Positions of the sentences that have words, in batches of at most `tokens` once padded."""
    batches: list[list[int]] = []
    room = 0
    for position in sorted(range(len(sentences)), key=lambda at: -len(sentences[at])):
        if not sentences[position]:
            break
        if not room:
            batches.append([])
            room = max(tokens // len(sentences[position]), 1)
        batches[-1].append(position)
        room -= 1
    return batches
