"""Settings files: versioned TOML that names an engine, a preset and what differs from it."""

import json
import re
import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from anaphora.model import Language, Scheme, SettingsError
from anaphora.settings.source import Value

FORMAT_VERSION = 1
LARGEST_FILE = 1_000_000


class Config(BaseModel):
    """The content of a settings file."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    format_version: Literal[1] = 1
    engine: str | None = None
    language: Language | None = None
    scheme: Scheme | None = None
    preset: str = "default"
    settings: dict[str, Value] = {}


def parse_config(content: str, path: Path) -> Config:
    """Check a settings file's text. The engine checks the names and values under `[settings]`."""
    if len(content) > LARGEST_FILE:
        raise SettingsError("this is too large for a settings file", "The limit is 1 MB.", path)
    try:
        table = tomllib.loads(content.replace("\r\n", "\n").replace("\r", "\n"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(f"this is not TOML: {error}", "Mend that place.", path) from None
    version = table.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SettingsError(f"format version {version} is too new", "Upgrade anaphora.", path)
    if isinstance(table.get("settings"), dict):
        table["settings"] = _flat(table["settings"])
    try:
        return Config.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        raise SettingsError(
            f"{'.'.join(map(str, fault['loc'][:2]))}: {fault['msg'].lower()}",
            f"The keys are {', '.join(Config.model_fields)}; sources go under [settings].",
            path,
        ) from None


def dump_config(config: Config) -> str:
    """The text of a settings file."""
    head = config.model_dump(exclude={"settings"}, exclude_none=True)
    lines = [*map(_line, head.items()), "", "[settings]", *map(_line, config.settings.items())]
    return "\n".join(lines) + "\n"


def _line(item: tuple[str, Value]) -> str:
    name, value = item
    key = name if re.fullmatch(r"[\w.-]+", name, re.ASCII) and "." not in name else json.dumps(name)
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _flat(table: dict[str, object], prefix: str = "") -> dict[str, object]:
    """TOML reads an unquoted `Co.gender` as a table within a table."""
    flat: dict[str, object] = {}
    for name, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 4:
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat
