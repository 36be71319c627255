"""Parses and validates the JSON body of an API request."""

import json
from typing import TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict
from werkzeug.exceptions import BadRequest

from scorekeeper.validation import validate_json


class JsonBody(BaseModel):
    """A body's model. It is strict, so "2", 2.5, true or a misspelt key is refused, not converted."""

    model_config = ConfigDict(strict=True, extra="forbid")


Body = TypeVar("Body", bound=JsonBody)


def parse_json_body(model: type[Body]) -> Body:
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise BadRequest("The request's body is not JSON.") from error
    return validate_json(model, data)
