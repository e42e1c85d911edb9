"""`posbench taggers`."""

import inspect
import textwrap
from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from posbench.cli.options import Plugins
from posbench.cli.output import show, tell
from posbench.core.registry import Registry

_WIDTH = 100


def taggers(
    names: Annotated[list[str] | None, typer.Argument(help="Only these taggers.")] = None,
    plugins: Plugins = None,
) -> None:
    """List each tagger with its options, and say whether it can run here."""
    registry = Registry(plugins or ())
    for name in names or sorted(registry.all("taggers")):
        cls = registry.get("taggers", name)
        try:
            show("\n".join(_describe(name, cls)))
        except Exception as error:
            show(f"{name}  (broken: {error!r})")
        print()
    for broken, cause in registry.problems.items():
        tell(f"Plugin {broken} is broken: {cause}")


def _describe(name: str, cls: Any) -> Iterator[str]:
    fields = cls.Options.model_fields
    required = [field.alias or key for key, field in fields.items() if field.is_required()]
    defaults = cls.Options.model_construct()
    unavailable = cls.missing_library() if required else cls.traits(defaults).unavailable
    ready = f"ready once given {', '.join(required)}" if required else "ready"
    yield f"{name}  ({'cannot run here' if unavailable else ready})"
    summary = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0]
    for text in filter(None, (summary, unavailable)):
        yield _wrapped(text, 2)
    for key, field in fields.items():
        default = "(required)" if field.is_required() else _as_yaml(getattr(defaults, key))
        choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
        among = f"[{'|'.join(map(str, choices))}] " if choices else ""
        yield _wrapped(f"{field.alias or key}: {default}  {among}{field.description or ''}", 4)


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * (2 * indent)
    )


def _as_yaml(value: Any) -> str:
    import yaml
    from pydantic_core import to_jsonable_python

    plain = to_jsonable_python(value, fallback=str)
    return yaml.safe_dump([plain], default_flow_style=True, width=10**6).strip()[1:-1]
