"""Suites as their files, or the settings, give them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Expectation:
    """An expectation as its suite has it, numbered from 1."""

    number: int
    type: str
    kwargs: Json
    given: Json

    @property
    def columns(self) -> list[str]:
        names = [self.kwargs.get(key) for key in ("column", "column_A", "column_B")]
        listed = self.kwargs.get("column_list") or self.kwargs.get("column_set")
        return [name for name in names + (listed if isinstance(listed, list) else []) if isinstance(name, str)]

    @property
    def condition(self) -> Json:
        """The arguments that narrow it to some rows."""
        return {key: self.kwargs[key] for key in ("row_condition", "condition_parser") if self.kwargs.get(key)}

    @property
    def severity(self) -> str:
        return "warn" if str(self.given.get("severity")).lower() in ("warning", "info") else "error"


@dataclass(frozen=True)
class Suite:
    expectations: list[Expectation]
    parameters: Json = field(default_factory=dict)


def read_suite(settings: Json) -> Suite:
    """The generated suite, or the one in the user's file."""
    content = {"expectations": json.loads(settings["expectations"])}
    path = Path(settings["project_dir"], settings["suite"]).absolute()
    if content["expectations"] is None:
        try:
            content = json.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise ValueError(f"forecast_eval: {settings['place']}: cannot read the suite {path}: {error}") from None

    listed = content.get("expectations") if isinstance(content, dict) else None
    expectations = []
    for number, given in enumerate(listed if isinstance(listed, list) else [], start=1):
        # Suites saved before Great Expectations 1.0 say expectation_type.
        kind = given.get("type") or given.get("expectation_type") if isinstance(given, dict) else None
        if isinstance(kind, str) and isinstance(given.get("kwargs", {}), dict):
            expectations.append(Expectation(number, kind, given.get("kwargs", {}), given))
    if not expectations or len(expectations) != len(listed or []):
        raise ValueError(
            f"forecast_eval: {settings['place']}: {path} is not a suite. "
            "It needs `expectations`, a list of one or more, each with `type` and `kwargs`."
        )
    return Suite(expectations, content.get("suite_parameters") or {})
