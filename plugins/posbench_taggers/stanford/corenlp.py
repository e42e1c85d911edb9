"""Getting CoreNLP, finding it and starting it. It is GPL, so it only ever runs as a process."""

import os
import shutil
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
_RELEASE = f"https://repo.maven.apache.org/maven2/edu/stanford/nlp/stanford-corenlp/{_VERSION}"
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
    """CoreNLP 4.5.10 and its English models, from Maven Central (480 MB)."""
    folder = _download_folder()
    _download(_CODE_JAR, folder / _CODE_JAR)
    if not (folder / _MODELS_JAR).is_file():
        # Under a name that is not searched for models, until it has been cut down to two.
        whole = _download(_MODELS_JAR, folder / "every-model.jar")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, _MODELS_JAR)
            with zipfile.ZipFile(whole) as every_model, zipfile.ZipFile(draft, "w") as kept:
                for model in (TAGGER_MODEL, PARSER_MODEL):
                    kept.writestr(every_model.getinfo(model), every_model.read(model))
            draft.replace(folder / _MODELS_JAR)
        whole.unlink(missing_ok=True)
    return folder


def downloads() -> tuple[str, ...]:
    """What `posbench fetch` has to get: nothing, for a CoreNLP of the user's own."""
    return () if os.environ.get("CORENLP_HOME") else ("stanford",)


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


def _download(jar: str, target: Path) -> Path:
    return posbench.download(f"{_RELEASE}/{jar}", target, _CHECKSUMS[jar])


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
