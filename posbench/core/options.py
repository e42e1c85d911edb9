"""Validated options, for taggers, experiments and suites alike."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from posbench.core.errors import InputError, did_you_mean

Location = tuple[str | int, ...]


def as_list(given: Any) -> Any:
    return [given] if isinstance(given, str | int) else given


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"'{repeated[0]}' is listed twice")
    return names


Names = Annotated[tuple[str, ...], BeforeValidator(as_list), AfterValidator(_distinct)]


class Options(BaseModel):
    """A frozen pydantic model that refuses an unknown key with a suggestion."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_default=True,
        validate_by_name=True,
        coerce_numbers_to_str=True,
        arbitrary_types_allowed=True,
        use_attribute_docstrings=True,
        protected_namespaces=(),
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and cls.model_config.get("extra") == "forbid":
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            for key in given:
                if key not in keys and key not in cls.model_fields:
                    context = {"key": str(key), "hint": did_you_mean(str(key), keys)}
                    raise PydanticCustomError("unknown_key", "unknown key '{key}'. {hint}", context)
        return given

    @classmethod
    def parse(cls, given: object, context: object = None) -> Self:
        """Validate, raising an `OptionError` for the first thing that is wrong."""
        try:
            return cls.model_validate(given, context=context)
        except ValidationError as error:
            raise OptionError(*_first_problem(error)) from None


def fixed_texts(value: Any) -> set[str]:
    """The keys, choices and defaults of options: the texts that code wrote, and no user."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        written = [[key, each.alias, each.annotation, each.default] for key, each in fields.items()]
        return {*_texts(written), *fixed_texts(dict(value))}
    inside = value.values() if isinstance(value, Mapping) else value
    is_container = isinstance(value, Mapping | list | tuple)
    return set[str]().union(*map(fixed_texts, inside if is_container else ()))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for item in value if isinstance(value, list | tuple) else get_args(value):
        yield from _texts(item)


class OptionError(InputError):
    """An `InputError` that knows which key it is about, so that a file can add the line."""

    def __init__(self, problem: str, location: Location = ()) -> None:
        keys = ".".join(key for key in location if isinstance(key, str))
        super().__init__(f"{keys}: {problem}" if keys else problem)
        self.problem, self.location = problem, location


def _first_problem(error: ValidationError) -> tuple[str, Location]:
    problem = error.errors()[0]
    location, context = problem["loc"], problem.get("ctx", {})
    match problem["type"]:
        case "unknown_key":
            return problem["msg"], (*location, context["key"])
        case "missing":
            return f"'{location[-1]}' is required", location[:-1]
        case "value_error" if isinstance(context["error"], OptionValueError):
            inner = context["error"].inner
            return inner.problem, (*location, *inner.location)
        case "value_error":
            return str(context["error"]), location
        case "literal_error":
            choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            given = str(problem["input"])
            return f"'{given}' is not a choice. {did_you_mean(given, choices)}", location
        case "model_type" | "dict_type":
            return "expected keys with values, as in {key: value}", location
        case "tuple_type" | "list_type":
            return "expected a list, as in [a, b]", location
    return problem["msg"].replace("Input should", "should"), location


class OptionValueError(ValueError):
    """Carries an `InputError` out of a validator, since pydantic only collects `ValueError`."""

    def __init__(self, error: InputError) -> None:
        super().__init__(str(error))
        self.inner = error if isinstance(error, OptionError) else OptionError(str(error))
