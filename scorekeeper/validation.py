"""Reads JSON into a pydantic model, with errors that name the field in plain words."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from scorekeeper.errors import Invalid, Problem

Model = TypeVar("Model", bound=BaseModel)

_MAX_PROBLEMS = 20
_MESSAGES = {
    "missing": "This is required.",
    "extra_forbidden": "“{key}” is not a known key.",
    "int_type": "Enter a whole number.",
    "int_parsing": "Enter a whole number.",
    "bool_type": "Give true or false.",
    "greater_than_equal": "Enter {ge:,} or more.",
    "less_than_equal": "Enter {le:,} or less.",
    "literal_error": "Choose {expected}.",
    "too_short": "Give at least {min_length}.",
    "too_long": "Give at most {max_length}.",
    "model_type": "This must be an object.",
    "dict_type": "This must be an object.",
    "tuple_type": "This must be a list.",
    "string_pattern_mismatch": "A key starts with a letter and has only letters, digits, _ and -.",
}


def validate_json(model: type[Model], data: Any) -> Model:
    """Returns the data as an instance of the model. Raises Invalid, with a problem for each wrong field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        details = error.errors()
    # A list whose only item is wrong is also reported as empty, which would mislead.
    parents = {detail["loc"][:-1] for detail in details}
    problems = []
    for detail in details[:_MAX_PROBLEMS]:
        if detail["type"] == "too_short" and detail["loc"] in parents:
            continue
        path = [str(part) for part in detail["loc"] if part != "[key]"]
        template = _MESSAGES.get(detail["type"])
        values = detail.get("ctx", {}) | {"key": path[-1] if path else ""}
        message = template.format(**values) if template else f"{detail['msg']}."
        problems.append(Problem(".".join(path) or None, message))
    raise Invalid(*problems)
