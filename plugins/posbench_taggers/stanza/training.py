"""Training through Stanza's own command line entry point."""

import random
from collections.abc import Sequence
from pathlib import Path

from posbench_taggers.adapting.conllu_tagger import TaggedWords
from posbench_taggers.stanza.options import StanzaOptions

_DEV_SHARE, _MOST_DEV_SENTENCES = 0.05, 500
_EVALUATIONS = 15


def train(sentences: Sequence[TaggedWords], options: StanzaOptions, seed: int, model: Path) -> None:
    """Write the checkpoint that does best on held-out sentences."""
    import torch
    from stanza.models import tagger

    folder = model.parent
    training, dev = split_off_dev(sentences, seed)
    files = {"train_file": folder / "train.conllu", "eval_file": folder / "dev.conllu"}
    for file, part in zip(files.values(), (training, dev), strict=True):
        file.write_text(_conllu(part), encoding="utf-8")
    # Stanza crashes at the end of a run that never reached an evaluation.
    interval = max(options.steps // _EVALUATIONS, min(options.steps, 20))
    settings = {
        **files,
        "save_dir": folder,
        "save_name": model.name,
        "lang": "en",
        "shorthand": "en_posbench",
        "seed": seed % 2**32,
        "device": options.torch_device(),
        "max_steps": options.steps,
        "eval_interval": interval,
        "batch_size": options.batch_size,
        "lr": options.learning_rate,
        "hidden_dim": options.hidden_size,
        "char_hidden_dim": options.hidden_size // 2 or 1,
        "char_emb_dim": 32,
        "deep_biaff_hidden_dim": options.hidden_size,
        "num_layers": options.layers,
        "dropout": options.dropout,
        "word_dropout": options.dropout / 4,
        "word_cutoff": 3,
    }
    # Conditioning XPOS and FEATS on UPOS triples the time, which more steps put to better use.
    flags = ["--no_pretrain", "--share_hid", "--char_bidirectional", "--fix_eval_interval"]
    tagger.main([*flags, *(f"--{name}={value}" for name, value in settings.items())])
    # Stanza writes PyTorch's old format, which from PyTorch 2.16 only loads as trusted code.
    torch.save(torch.load(model, map_location="cpu", weights_only=False), model)


def split_off_dev(
    sentences: Sequence[TaggedWords], seed: int
) -> tuple[list[TaggedWords], list[TaggedWords]]:
    """Training and dev sentences. Too few to spare any serve as both."""
    shuffled = random.Random(seed).sample(sentences, len(sentences))
    held_out = min(int(len(shuffled) * _DEV_SHARE), _MOST_DEV_SENTENCES)
    return shuffled[held_out:], shuffled[:held_out] or shuffled


def _conllu(sentences: Sequence[TaggedWords]) -> str:
    """Stanza's scorer wants a tree, so the first word heads all."""
    lines = []
    for sentence in sentences:
        for number, (word, tags) in enumerate(sentence, 1):
            head = "0\troot" if number == 1 else "1\tdep"
            lines.append("\t".join((str(number), word, "_", *tags, head, "_", "_\n")))
        lines.append("\n")
    return "".join(lines)
