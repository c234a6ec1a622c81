"""Reads YAML, with every value but null left as the text that was typed."""

from pathlib import Path
from typing import Any

import yaml

from cablp.audit.errors import UserError


class _AsTyped(yaml.CSafeLoader):
    def __init__(self, content: bytes | str) -> None:
        super().__init__(content)
        self._checked: set[yaml.MappingNode] = set()

    def text_of(self, node: yaml.ScalarNode) -> str:
        return self.construct_scalar(node)

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Refuse a key that is given twice, before `<<` merges in others that it may override."""
        seen = set()
        for key, _ in [] if node in self._checked else node.value:
            if str(key.value) in seen:
                raise yaml.YAMLError(f"{key.value} is given twice (line {key.start_mark.line + 1})")
            seen.add(str(key.value))
        self._checked.add(node)
        super().flatten_mapping(node)


# As a float, 1e40 would lose digits, and a count such as 1e3 would look like the real 1.0e3.
for _tag in ("bool", "int", "float", "timestamp", "value"):
    _AsTyped.add_constructor(f"tag:yaml.org,2002:{_tag}", _AsTyped.text_of)


def read_override(override: str) -> dict[str, Any]:
    """The setting that KEY=VALUE stands for, as after `--config`."""
    key, _, value = override.partition("=")
    try:
        return {key: yaml.load(value, _AsTyped)}
    except yaml.YAMLError:
        return {key: value}


def read_yaml(path: Path) -> dict[str, Any]:
    """A file's settings, or an error that names the file."""
    try:
        content = yaml.load(path.read_bytes(), _AsTyped)
    except (OSError, yaml.YAMLError) as error:
        raise UserError(f"{path} can't be read: {error}") from None
    if not isinstance(content, dict | None):
        raise UserError(f"{path} must hold `key: value` lines.")
    return content or {}
