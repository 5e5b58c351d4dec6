"""The frozen values of one scope's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scenes.settings.declared import SCOPES
from scenes.settings.kinds import Setting
from scenes.text import DIGITS, HAND_DIGITS


@dataclass(frozen=True)
class Settings:
    """`decided` names those that were worked out from the data, and not chosen by the visitor."""

    scope: str
    values: Mapping[str, Any]
    decided: frozenset[str] = frozenset()

    @classmethod
    def defaults(cls, scope: str) -> "Settings":
        return cls(scope, {key: setting.default for key, setting in SCOPES[scope].items()})

    @property
    def declared(self) -> dict[str, Setting]:
        return SCOPES[self.scope]

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def changed(self, **changes: Any) -> "Settings":
        return replace(self, values={**self.values, **changes})

    def reset(self, keys: Iterable[str]) -> "Settings":
        return self.changed(**{key: self.declared[key].default for key in keys if key in self.values})

    def only(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: self[key] for key in keys if key in self.values}

    def deciding(self, **worked_out: Any) -> "Settings":
        """With each of these filled in, unless the visitor has set it."""
        undecided = {key: value for key, value in worked_out.items() if self[key] is None}
        return replace(self.changed(**undecided), decided=self.decided | undecided.keys())

    @property
    def digits(self) -> int:
        """The significant digits that results are shown with."""
        return HAND_DIGITS if self.values.get("hand") or self.values.get("digits") else DIGITS

    def applies(self, key: str) -> bool:
        return all(self[other] == value for other, value in self.declared[key].only_with.items())
