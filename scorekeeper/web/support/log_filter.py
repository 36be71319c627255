"""Keeps keys out of the logs. Every address holds one, and Flask and waitress both log addresses."""

import logging
import re
from functools import cache
from typing import Any

_KEY = re.compile(r"[a-z2-7]{20,}")  # as store/keys.py makes them, or most of one


@cache
def hide_keys() -> None:
    """Replaces keys in every log record as it is made, whichever logger and handler it is for."""
    make_record = logging.getLogRecordFactory()

    def without_keys(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        message = record.getMessage()
        if _KEY.search(message):
            record.msg, record.args = _KEY.sub("KEY", message), ()
        if record.exc_info:
            record.exc_text = _KEY.sub("KEY", logging.Formatter().formatException(record.exc_info))
        return record

    logging.setLogRecordFactory(without_keys)
