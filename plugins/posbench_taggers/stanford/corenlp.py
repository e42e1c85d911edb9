"""Getting CoreNLP, finding it and starting it. It is GPL, so it only ever runs as a process."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

import posbench
from posbench_taggers.adapting.machine import CANNOT_RUN_PROGRAMS, thread_share

TAGGER_MODEL = "edu/stanford/nlp/models/pos-tagger/english-left3words-distsim.tagger"
PARSER_MODEL = "edu/stanford/nlp/models/lexparser/englishPCFG.ser.gz"
_CLASSES = "edu/stanford/nlp/tagger/maxent/MaxentTagger.class"
_VERSION = "4.5.10"
_ARTIFACT = f"edu.stanford.nlp:stanford-corenlp:{_VERSION}"
_CODE_JAR, _MODELS_JAR = (f"stanford-corenlp-{_VERSION}{kind}.jar" for kind in ("", "-models"))
_CHECKSUMS = {
    _CODE_JAR: "f813ce4ed7319d79225f2a520d40733075c6b3500dd0b81ee069229e461aab43",
    _MODELS_JAR: "a5da9f6feb35a0fd2ea2cbe8909bede3952965b238a68c833ae3e031ed9026a0",
}
_JVM_FLAGS = (
    "-Dfile.encoding=UTF-8",  # Standard input ignores -encoding.
    "-Duser.language=en",  # Lower-casing follows the locale.
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",  # A JVM that is killed would leave its file behind.
)


def fetch() -> Path:
    """CoreNLP 4.5.10 and its English models, through Maven (480 MB)."""
    folder = _download_folder()
    if all((folder / name).is_file() for name in _CHECKSUMS):
        return folder
    if not shutil.which("mvn"):
        raise posbench.InputError(
            "fetching CoreNLP needs Maven: install it, or set CORENLP_HOME to an unpacked CoreNLP"
        )
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        _download(_ARTIFACT, scratch / _CODE_JAR)
        _download(f"{_ARTIFACT}:jar:models", scratch / _MODELS_JAR)
        with (
            zipfile.ZipFile(scratch / _MODELS_JAR) as every_model,
            zipfile.ZipFile(scratch / "kept.jar", "w") as kept,
        ):
            for model in (TAGGER_MODEL, PARSER_MODEL):
                kept.writestr(every_model.getinfo(model), every_model.read(model))
        (scratch / "kept.jar").replace(folder / _MODELS_JAR)
        (scratch / _CODE_JAR).replace(folder / _CODE_JAR)
    return folder


def why_unavailable(model: str | None) -> str | None:
    """What is missing to run CoreNLP, with this model of its own if one is named."""
    if CANNOT_RUN_PROGRAMS:
        return CANNOT_RUN_PROGRAMS
    for entry, what in ((_CLASSES, "CoreNLP"), (model, "CoreNLP's English model")):
        if entry and not _jar_with(entry):
            if os.environ.get("CORENLP_HOME"):
                return (
                    f"{what} is in no jar in CORENLP_HOME: unset it, then posbench fetch stanford"
                )
            return f"{what} is not downloaded: posbench fetch stanford"
    return None if _java() else "Java is not installed: install Java 8 or later, or set JAVA_HOME"


def identity(model: str | None) -> list[str | Path]:
    """The code, and the model by its checksum in the jar, which is too large to read each run."""
    found: list[str | Path] = list(filter(None, [_jar_with(_CLASSES)]))
    if model and (jar := _jar_with(model)):
        with zipfile.ZipFile(jar) as models:
            found.append(f"{model} {models.getinfo(model).CRC:08x}")
    return found


def command(main_class: str, model: str | None, java_options: Sequence[str]) -> list[str]:
    """The start of a command line that runs one of CoreNLP's classes."""
    jars = (_jar_with(entry) for entry in (_CLASSES, model) if entry)
    cores = [f"-XX:ActiveProcessorCount={share}"] if (share := thread_share()) else []
    class_path = os.pathsep.join(map(str, jars))
    return [str(_java()), *_JVM_FLAGS, *cores, *java_options, "-cp", class_path, main_class]


def _download(artifact: str, target: Path) -> None:
    maven = ["mvn", "dependency:copy", f"-Dartifact={artifact}", "-DoutputDirectory=."]
    # Its progress and its own account of any failure go to standard error.
    if subprocess.run(maven, cwd=target.parent, stdin=subprocess.DEVNULL, stdout=2).returncode:
        raise posbench.InputError(f"Maven could not get {artifact}")
    with target.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != _CHECKSUMS[target.name]:
            raise posbench.InputError(f"Maven's copy of {artifact} has the wrong checksum")


def _download_folder() -> Path:
    return posbench.cache_folder() / "corenlp"


def _jar_with(entry: str) -> Path | None:
    home = Path(os.environ.get("CORENLP_HOME") or _download_folder()).expanduser().absolute()
    for jar in sorted(home.glob("stanford-*.jar")):
        if zipfile.is_zipfile(jar):
            with zipfile.ZipFile(jar) as archive:
                if entry in archive.namelist():
                    return jar
    return None


def _java() -> str | None:
    home = os.environ.get("JAVA_HOME")
    return (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
