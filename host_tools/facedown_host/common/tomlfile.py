"""Reading the TOML files that people type, with errors that say where and what to fix."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, read_bytes
from facedown_host.common.wording import suggestion

MAX_FILE_BYTES = 64_000
# In place of pydantic's words, which are for programmers.
_WANTED = {
    "int_type": "should be a whole number, without quotes",
    "bool_type": "should be true or false, without quotes",
    "string_type": "should be text in quotes",
    "list_type": "should be a list in [brackets]",
    **dict.fromkeys(("dict_type", "model_type"), "should be a [heading], with its keys below"),
}


class Section(BaseModel):
    """A part of a file. A misspelt key is an error, since ignoring it would change the game."""

    model_config = ConfigDict(extra="forbid", strict=True)


Model = TypeVar("Model")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, MAX_FILE_BYTES), path), path)


def parse_toml(text: str, path: object) -> dict[str, Any]:
    if not text.strip():
        raise UserError(f"{path}: the file is empty. Fill it in and save it again.")
    try:
        data = tomllib.loads(text)
        _descend(data, 12)
        return data
    except RecursionError:
        raise UserError(f"{path}: brackets or dotted keys are nested too deeply.") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}.{_syntax_hint(text, str(error))}") from None


def _descend(value: object, levels: int) -> None:
    """Dotted keys nest without brackets, deeper than whatever reads them could follow."""
    if not levels:
        raise RecursionError
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _descend(part, levels - 1)


def _syntax_hint(text: str, message: str) -> str:
    place = re.search(r"line (\d+)", message)
    if not place:
        return " Look for a quote or bracket that is never closed."
    line = text.split("\n")[int(place[1]) - 1].strip(" \t")
    if re.search("[“”‘’]", line):
        fix = 'Use straight quotes (") around text, not curly ones.'
    elif re.search(r"[^\S \t]|[\u200b\ufeff]", line):
        fix = "It has a special space, as text pasted from a web page may. Type its spaces again."
    elif line.startswith("```"):
        fix = "Remove this line, and its twin at the end: they only frame the text on a web page."
    elif "overwrite" in message or "twice" in message:
        fix = "It is set twice: remove one."
    elif re.search(r"=\s*(yes|no|true|false)\s*(#|$)", line, re.IGNORECASE):
        fix = "A switch is true or false, in small letters."
    else:
        fix = 'Each line is name = value, with text in "quotes" and lists in [brackets].'
    return f"\n  {line[:100]}\n{fix}"


def validate(model: type[Model], data: dict[str, Any], source: object) -> Model:
    """Check `data` against a Section or a TypedDict, naming the first key at fault."""
    try:
        return TypeAdapter(model).validate_python(data)
    except ValidationError as error:
        schema = TypeAdapter(model).json_schema()
        sections = [schema, *schema.get("$defs", {}).values()]
        # A misspelt key also shows up as a missing one; the misspelling is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        key = _key_name(data, fault["loc"], fault["type"] == "missing")
        if fault["type"] == "extra_forbidden" and fault["loc"][-1] in schema["properties"]:
            problem = "is not a key that belongs here. Move it to the top, above every [heading]."
        elif fault["type"] == "extra_forbidden":
            keys = {key for section in sections for key in section.get("properties", {})}
            known = suggestion(str(fault["loc"][-1]), keys)
            problem = f"is not a key that belongs here.{known or ' Remove it.'}"
        elif fault["type"] == "missing":
            problem = "is missing. Add it."
        elif fault["type"] == "list_type" and isinstance(fault["input"], dict):
            problem = f"should be a list. As a heading, it has double brackets: [[{key}]]."
        else:
            problem = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
            problem = _WANTED.get(fault["type"], problem[0].lower() + problem[1:])
            found = json.dumps(fault["input"], ensure_ascii=False, default=str)
            problem += f" (found {found[:60]})."
        raise UserError(f"{source}: {key}: {problem}") from None


def _key_name(data: Any, location: tuple[int | str, ...], missing: bool) -> str:
    """`step[2].choices`: the parts of pydantic's location that are really in the file."""
    name = ""
    for part in location:
        if isinstance(part, int) and isinstance(data, list):
            name, data = f"{name}[{part + 1}]", data[part]
        elif isinstance(data, dict) and part in data:
            name, data = f"{name}.{part}", data[part]
    if missing:
        name += f".{location[-1]}"
    return name.lstrip(".") or "file"
