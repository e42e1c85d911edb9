"""A glob over treebanks, as the corpora that it stands for."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from posbench.core.options import as_list
from posbench.core.yamlfile import YamlFile
from posbench.corpora.treebanks import matching_treebanks
from posbench.suite.schema import ExperimentEntry


def with_globs_expanded(file: YamlFile, folder: Path) -> YamlFile:
    """Each treebank is a corpus under its folder's name, and the glob's name means them all."""
    corpora, groups = dict(file.data["corpora"]), {}
    for name, given in file.data["corpora"].items():
        fields = given if isinstance(given, Mapping) else {"path": given}
        if paths := matching_treebanks(str(fields.get("path")), folder):
            del corpora[name]
            groups[name] = names = [Path(path).name for path in paths]
            for own, path in zip(names, paths, strict=True):
                if own in corpora:
                    message = f"two corpora would be called '{own}'. Give one a name of its own"
                    raise file.error(message, "corpora", name)
                corpora[own] = {**fields, "path": path}

    def expanded(key: str, value: Any) -> Any:
        if key in ExperimentEntry.model_fields or not isinstance(value, str | list):
            return value
        found = [each for item in as_list(value) for each in groups.get(str(item), [item])]
        return value if found == [*as_list(value)] else found

    experiments = [
        {key: expanded(key, value) for key, value in entry.items()}
        for entry in file.data["experiments"]
    ]
    return replace(file, data={**file.data, "corpora": corpora, "experiments": experiments})
