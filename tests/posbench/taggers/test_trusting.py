"""A saved model runs no code until its user says that they trust it."""

import bz2
import gzip
import io
import json
import lzma
import os
import pickle
import zipfile
import zlib

import numpy as np
import pytest

import posbench
from posbench.core.registry import Registry

TOUCHES = {"command": ["sh", "-c", "touch ran; sed 's/[^ ]*/NN/g'"]}


def model_of(folder, manifest, files=()):
    with zipfile.ZipFile(path := folder / "shared.zip", "w") as packed:
        packed.writestr("manifest.json", json.dumps({"format": 1, **manifest}))
        for name, content in dict(files).items():
            packed.writestr(name, content)
    return path


def entry(use, state=None, **options):
    return {"use": use, "seed": 0, "state": state, "options": options}


def test_a_command_is_shown_and_runs_only_with_trust(tmp_path, cli):
    posbench.save_model(posbench.create_tagger("command", **TOUCHES), tmp_path / "shared.zip")
    for command in (["tag"], ["rules", "explain", "Go now"]):
        refusal = cli(*command, "--model", "shared.zip", stdin="Go now", status=2).stderr
        assert "sh -c 'touch ran;" in refusal and "--trust" in refusal
    assert not (tmp_path / "ran").exists()
    assert cli("tag", "--model", "shared.zip", "--trust", stdin="Go now").stdout == "Go/NN now/NN\n"
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("manifest", "shown"),
    [
        (entry("rules", base={"$tagger": entry("command", **TOUCHES)}), "touch ran"),
        (entry("rules", base={"use": "command", **TOUCHES}), "touch ran"),
        (
            entry("command", command=["a", "{model}"], train=["b", "{train}", "{model}"]),
            "b '{train}'",
        ),
        (entry("flair", model={"$file": "0/final.pt"}), "the pickle final.pt"),
        (entry("stanford", state="0"), "serialised Java objects"),
        (entry("stanford", pretrained=True, java_options=["-javaagent:a.jar"]), "-javaagent:a.jar"),
    ],
)
def test_code_is_found_wherever_the_manifest_puts_it(tmp_path, manifest, shown):
    with pytest.raises(posbench.InputError, match="trust=True") as refusal:
        posbench.load_model(model_of(tmp_path, manifest, {"0/final.pt": b""}))
    assert shown in str(refusal.value)


def zipped(content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        packed.writestr("archive/data.pkl", content)
    return stream.getvalue()


PICKLING = """
    import pickle
    class Pickles(Lookup):
        def load(self, folder):
            note("loaded")
"""


@pytest.mark.parametrize("protocol", [0, 2, 5])
@pytest.mark.parametrize(
    "wrap", [bytes, gzip.compress, zlib.compress, bz2.compress, lzma.compress, zipped]
)
def test_a_plugins_pickle_is_found_without_loading_it(project, protocol, wrap):
    registry = Registry([project.plugin(PICKLING)])
    files = {"0/model.bin": wrap(pickle.dumps({"tagger": os.getcwd}, protocol))}
    model = model_of(project.folder, entry("pickles", state="0"), files)
    with pytest.raises(posbench.InputError, match=r"model\.bin, which runs \w+\.getcwd"):
        posbench.load_model(model, registry)
    assert project.notes() == []
    posbench.load_model(model, registry, trust=True)
    assert project.notes() == ["loaded"]


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_an_array_of_objects_is_a_pickle(project, save):
    save(stream := io.BytesIO(), np.array([os.getcwd]))
    model = model_of(project.folder, entry("pickles", state="0"), {"0/a": stream.getvalue()})
    with pytest.raises(posbench.InputError, match="getcwd"):
        posbench.load_model(model, Registry([project.plugin(PICKLING)]))


@pytest.mark.parametrize("content", [b"cat\ndog\nRun\n", b"in\nof\n", pickle.dumps({"a": ["b"]})])
def test_plain_data_needs_no_trust(project, content):
    model = model_of(project.folder, entry("pickles", state="0"), {"0/words": content})
    posbench.load_model(model, Registry([project.plugin(PICKLING)]))
    assert project.notes() == ["loaded"]


def test_a_model_cannot_name_files_outside_itself(tmp_path):
    with pytest.raises(posbench.InputError, match="outside it"):
        posbench.load_model(model_of(tmp_path, entry("most-frequent", state=str(tmp_path))))
