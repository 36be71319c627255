"""JSON request bodies."""

import json
from typing import TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict
from werkzeug.exceptions import BadRequest

from scorekeeper.validation import validate_json


class JsonBody(BaseModel):
    """Strict, so that "2", 2.5, true or a misspelt key is refused rather than bent into shape."""

    model_config = ConfigDict(strict=True, extra="forbid")


B = TypeVar("B", bound=JsonBody)


def parse_json_body(shape: type[B]) -> B:
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise BadRequest("The request's body is not JSON.") from error
    return validate_json(shape, data)
