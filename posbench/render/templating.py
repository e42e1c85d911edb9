"""Filling the HTML templates, which escape every value."""

from functools import cache

import jinja2

from posbench.core.terminal import printable


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("posbench.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def fill(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(values)) + "\n"
