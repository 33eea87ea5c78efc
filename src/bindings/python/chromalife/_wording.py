"""The library's messages, as a Python programmer would have them."""

from __future__ import annotations

import re

_WORD = r"(?:wrap|dead|infinite|all|view|off|state|auto|gpu|cpu|reference|textbook|hashlife|uniform|patchy)\b"
_QUOTED = r"(?<!\w)'[^']*'(?!\w)"
_FLAG = re.compile(rf"{_QUOTED}|(?<![^\s(])--(?P<key>[a-z][a-z0-9-]*)"
                   rf"(?: (?P<value>{_QUOTED}|(?:\d|B\d)[\w/.]*(?<!\.)|{_WORD}(?:(?:, | or ){_WORD})*))?")


def _as_argument(match: re.Match[str]) -> str:
    key, value = match["key"], match["value"]
    if key is None:  # What is quoted is the user's own text.
        return match[0]
    name = key.replace("-", "_")
    if value is None:
        return name
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return f"{name}={value}"
    if re.match(_WORD, value):
        return name + "=" + re.sub(_WORD, r'"\g<0>"', value)
    return f'{name}="{value.strip(chr(39))}"'


def with_arguments(message: str) -> str:
    """--keep-trails view becomes keep_trails="view", and the option that a message starts with is spelled so too."""
    message = re.sub(r"^[a-z]+-[a-z]+(?=: )", lambda match: match[0].replace("-", "_"), message)
    return _FLAG.sub(_as_argument, message)
