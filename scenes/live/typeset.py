"""Words with mathematics between dollar signs, as HTML and MathML. Only our own text is typeset, never a visitor's.

The mathematics is a small part of TeX, with the symbols written as they are: `θ^T x_i`, `\\frac{a}{b}`, `\\sqrt{a}`,
`\\sum_i`, `\\prod_i`, `\\tilde{θ}`, `\\text{words}` and functions such as `\\log`. It adds `\\tall{a}` for brackets
that grow, and a command for each colour, such as `\\ascent{a}`. Anywhere, `#0` is a place for a live value, and
`\\vector{#0}` one for a column of them.
"""

import html
import re
from collections import deque
from dataclasses import dataclass
from hashlib import blake2b

from core.lazy import cached_property
from scenes.live.palette import PALETTE

_TOKEN = re.compile(r"\\text\{[^}]*\}|\\vector\{#\d\}|\\[a-z]+|#\d|\d+(?:[.,]\d+)*|\S")
_BIG = {"\\sum": "∑", "\\prod": "∏"}
_FUNCTIONS = ("\\log", "\\exp")
_UPRIGHT = "∇‖|/ℓ′.…"  # and with no space around them


@dataclass(frozen=True)
class Line:
    """One line of a formula. The browser is sent its markup once, and then only the values for each frame."""

    source: str

    @cached_property
    def name(self) -> str:
        return blake2b(self.source.encode(), digest_size=3).hexdigest()

    def __call__(self, *values: str) -> str:
        """The line in one frame. The entries of a vector are separated by semicolons, and lines by line breaks."""
        return "\t".join([self.name, *values])

    @cached_property
    def markup(self) -> str:
        return typeset(self.source)


def typeset(source: str) -> str:
    parts = source.split("$")
    return "".join(_mathematics(part) if place % 2 else _words(part) for place, part in enumerate(parts))


def _words(text: str) -> str:
    return re.sub(r"#(\d)", r'<span data-value="\1"></span>', html.escape(text, quote=False))


def _mathematics(text: str) -> str:
    return f"<math>{_row(deque(_TOKEN.findall(text)))}</math>"


def _row(tokens: deque[str]) -> str:
    """Up to the closing brace, or the end."""
    items, before = [], ""
    while tokens and tokens[0] != "}":
        token = tokens[0]
        item = _with_scripts(tokens)
        if token == "−" and before in ("(", "=", "←"):
            item = '<mo form="prefix">−</mo>'
        items.append(item)
        before = token
    if tokens:
        tokens.popleft()
    return f"<mrow>{''.join(items)}</mrow>"


def _with_scripts(tokens: deque[str]) -> str:
    first, base, scripts = tokens[0], _atom(tokens), {}
    while tokens and tokens[0] in ("_", "^"):
        mark = tokens.popleft()
        scripts[mark] = _atom(tokens)
    if not scripts:
        return base
    if first in _BIG:
        tag = "munder"
    elif len(scripts) == 2:
        tag = "msubsup"
    else:
        tag = "msub" if "_" in scripts else "msup"
    return f"<{tag}>{base}{scripts.get('_', '')}{scripts.get('^', '')}</{tag}>"


def _atom(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        return _row(tokens)
    if token.startswith("\\"):
        return _command(token, tokens)
    if token.startswith("#"):
        return f'<mn data-value="{token[1]}"></mn>'
    if token[0].isdigit():
        return f"<mn>{token}</mn>"
    if token in _UPRIGHT or token == "T":
        return f'<mi mathvariant="normal">{token}</mi>'
    return f"<mi>{token}</mi>" if token.isalpha() else f'<mo stretchy="false">{html.escape(token)}</mo>'


def _command(token: str, tokens: deque[str]) -> str:
    name, _, inside = token[1:].removesuffix("}").partition("{")
    match name:
        case "text":
            return f"<mtext>{html.escape(inside).replace(' ', '&nbsp;')}</mtext>"
        case "vector":
            return f'<mtable data-value="{inside[1]}"></mtable>'
        case "frac":
            return f"<mfrac>{_atom(tokens)}{_atom(tokens)}</mfrac>"
        case "sqrt":
            return f"<msqrt>{_atom(tokens)}</msqrt>"
        case "tilde":
            return f'<mover accent="true">{_atom(tokens)}<mo stretchy="false">˜</mo></mover>'
        case "tall":
            return f"<mrow><mo>(</mo>{_atom(tokens)}<mo>)</mo></mrow>"
    if name in PALETTE:
        return f'<mrow style="color: var(--fs-{name})">{_atom(tokens)}</mrow>'
    if token in _BIG:
        return f"<mo>{_BIG[token]}</mo>"
    if token in _FUNCTIONS:
        return f'<mi class="fs-function">{name}</mi>'
    raise ValueError(f"{token} is not a command that can be typeset.")
