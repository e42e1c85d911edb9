"""The built-in tagsets. Each YAML file here is one family, with its dialects."""

from functools import cache
from pathlib import Path

from posbench.core.hookspecs import hookimpl
from posbench.core.tagset import OTHER_CLASS, Tagset


@hookimpl
def posbench_tagsets() -> dict[str, Tagset]:
    return built_in_tagsets()


@cache
def built_in_tagsets() -> dict[str, Tagset]:
    files = sorted(Path(__file__).parent.glob("*.yml"))
    return {tagset.name: tagset for file in files for tagset in _read_family(file)}


@cache
def known_tags() -> frozenset[str]:
    """The tags of every built-in tagset."""
    return frozenset().union(*(tagset.tags for tagset in built_in_tagsets().values()))


def _read_family(file: Path) -> list[Tagset]:
    from posbench.core.yamlfile import read_yaml

    family = read_yaml(file, all_text=True).data
    classes = {tag: name for name, tags in family["classes"].items() for tag in tags.split()}
    common = set(family["tags"].split() if "tags" in family else classes)
    return [
        Tagset(
            name=name,
            family=file.stem,
            tags=frozenset(
                common.union(dialect.get("adds", "").split())
                - set(dialect.get("lacks", "").split())
            ),
            description=dialect["description"],
            classes={tag: name for tag, name in classes.items() if name != OTHER_CLASS},
            **family.get("normalisation", {}),
        )
        for name, dialect in family["dialects"].items()
    ]
