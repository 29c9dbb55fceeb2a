"""What `check` finds, and how it is written."""

import textwrap
from typing import Literal, NamedTuple

_MARGIN = " " * 18


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL", "skip"]
    text: str
    remedy: str = ""

    def line(self, topic: str) -> str:
        text = self.text + (f"\nTo do: {self.remedy}" if self.remedy else "")
        return f"{self.verdict:<6}{topic:<12}" + textwrap.indent(text, _MARGIN).lstrip()
