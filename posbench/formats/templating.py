"""Filling the HTML templates, which escape every value."""

from contextlib import suppress
from functools import cache

import jinja2
from jinja2.bccache import Bucket

from posbench.core.terminal import printable


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling them takes longer than filling them, but is no reason to fail."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("posbench.formats"),
        bytecode_cache=_CompiledTemplates(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def fill(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(values)) + "\n"
