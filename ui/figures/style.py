"""The look of every chart. Figures are plain dicts in Plotly's schema, which are quicker to build than its classes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from ui.text import date, for_plotly, number, shortened

Trace = dict[str, Any]
DAY = 86_400_000.0  # Plotly counts dates in milliseconds

# One colour for each idea, as (light, dark), told apart with any colour vision. The theme adds "ink" and "paper".
PALETTE = {
    "negative": ("#0072b2", "#56b4e9"),
    "positive": ("#d55e00", "#f59e4b"),
    "ascent": ("#00835f", "#35d0a0"),
    "newton": ("#b03a8e", "#ee8fd0"),
    "curve": ("#4f46e5", "#a5a0ff"),
    "query": ("#b86e00", "#f2c14e"),
    "plain": ("#6b7280", "#9aa3b5"),
}
CLASS_MARKERS = (("negative", "circle"), ("positive", "triangle-up"))
METHODS = {"ascent": ("Gradient ascent", "solid", "circle"), "newton": ("Newton's method", "dash", "diamond")}


@dataclass(frozen=True)
class Axis:
    """Its range is fixed, so that it holds still during a drag. Dates are days since 1970."""

    title: str
    low: float
    high: float
    dated: bool = False
    log: bool = False
    ticks: dict[float, str] = field(default_factory=dict)

    @classmethod
    def around(cls, title: str, values: ArrayLike, dated: bool = False, margin: float = 0.06) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        pad = margin * (high - low) or max(abs(low) / 10, 1.0)
        return cls(title, low - pad, high + pad, dated)

    @property
    def ends(self) -> Array:
        return np.array([self.low, self.high])

    @property
    def span(self) -> float:
        return self.high - self.low

    def plot(self, values: ArrayLike) -> Array:
        return np.asarray(values, dtype=float) * (DAY if self.dated else 1.0)

    def unplot(self, value: float) -> float:
        return value / (DAY if self.dated else 1.0)

    def show(self, value: float) -> str:
        # Enough digits to tell neighbouring values apart, however far the axis is from zero.
        digits = 4 + int(np.log10(max(abs(self.low), abs(self.high), self.span) / self.span))
        return date(value) if self.dated else number(value, digits + 1)

    def _log_ticks(self) -> dict[float, str]:
        """Plotly's own crowd a short axis with 2 to 9 of every decade."""
        first, last = int(np.floor(np.log10(self.low))), int(np.ceil(np.log10(self.high)))
        decades = np.log10(self.high / self.low)
        leads = (1, 2, 5) if decades < 2.2 else (1,)
        powers = [power for power in range(first, last + 1) if power % (1 + int(decades / 6)) == 0]
        return {lead * 10.0**power: f"{lead * 10.0**power:g}" for power in powers for lead in leads}

    def layout(self) -> dict[str, Any]:
        marks = self.ticks or (self._log_ticks() if self.log else {})
        ticks = {"tickvals": list(marks), "ticktext": list(marks.values())} if marks else {}
        return ticks | {
            "title": {"text": for_plotly(shortened(self.title, 60)), "standoff": 4, "font": {"size": 12}},
            "type": "date" if self.dated else "log" if self.log else "linear",
            "range": (np.log10(self.ends) if self.log else self.plot(self.ends)).tolist(),
            "gridcolor": "@ink/0.07",
            "linecolor": "@ink/0.3",
            "zeroline": False,
            "exponentformat": "power",
            "tickfont": {"size": 11},
            "automargin": True,
        }


def figure(title: str, traces: list[Trace], x: Axis, y: Axis, clicks: bool = False, about: str = "") -> dict[str, Any]:
    """A visitor's zoom lasts as long as the axes' titles and `about` stay the same."""
    legend = any(trace.get("showlegend") for trace in traces)
    layout = {
        "meta": {"title": title, "clicks": clicks},
        "uirevision": f"{about}|{x.title}|{y.title}",
        "xaxis": x.layout(),
        "yaxis": y.layout(),
        "margin": {"l": 50, "r": 10, "t": 24 if legend else 4, "b": 38},
        "showlegend": legend,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False,
                   "itemdoubleclick": False, "font": {"size": 11}, "bgcolor": "@paper/0", "traceorder": "normal"},
        "font": {"color": "@ink/0.85", "size": 12},
        "paper_bgcolor": "@paper/0",
        "plot_bgcolor": "@paper/0",
        "hovermode": "closest",
        "clickanywhere": clicks,
    }  # fmt: skip
    return {"data": traces, "layout": layout}


def inset_legend(chart: dict[str, Any]) -> dict[str, Any]:
    """For a chart too low to give its legend a row of its own."""
    layout = chart["layout"]
    legend = layout["legend"] | {"yanchor": "top", "bgcolor": "@paper/0.7"}
    return chart | {"layout": layout | {"legend": legend, "margin": layout["margin"] | {"t": 4}}}


def _trace(uid: str, name: str | None, x: ArrayLike, y: ArrayLike) -> Trace:
    points = {"x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float)}
    label = {"name": for_plotly(shortened(name or "", 32)), "showlegend": bool(name)}
    return {"type": "scatter", "uid": uid, "hoverinfo": "skip"} | label | points


def line(
    uid: str,
    colour: str,
    name: str | None = None,
    x: ArrayLike = (np.nan,),
    y: ArrayLike = (np.nan,),
    width: float = 2.0,
    dash: str = "solid",
) -> Trace:
    """Frames fill in whichever of x and y is left out."""
    return _trace(uid, name, x, y) | {"mode": "lines", "line": {"color": f"@{colour}", "width": width, "dash": dash}}


def dots(
    uid: str,
    colour: str,
    name: str | None = None,
    x: ArrayLike = (np.nan,),
    y: ArrayLike = (np.nan,),
    size: float = 10,
    symbol: str = "circle",
    hover: bool = False,
) -> Trace:
    marker = {"color": f"@{colour}", "size": size, "symbol": symbol, "line": {"color": "@paper", "width": size // 9}}
    return _trace(uid, name, x, y) | {"mode": "markers", "marker": marker, "hoverinfo": "x+y" if hover else "skip"}


def area(uid: str, colour: str, name: str | None = None, x: ArrayLike = (np.nan,), y: ArrayLike = (np.nan,)) -> Trace:
    return _trace(uid, name, x, y) | {"mode": "none", "fill": "toself", "fillcolor": f"@{colour}"}


def method_line(method: str, named: bool = True) -> Trace:
    title, dash, _ = METHODS[method]
    return line(method, method, title if named else None, dash=dash)


def method_dot(method: str, uid: str = "now", size: float = 10) -> Trace:
    return dots(f"{method}_{uid}", method, size=size, symbol=METHODS[method][2])


def twice(values: ArrayLike) -> Array:
    """Each frame's value at both ends of a vertical or level line, (frames, 2)."""
    return np.repeat(np.reshape(values, (-1, 1)), 2, axis=1)


def segments(*corners: ArrayLike) -> Array:
    """One coordinate of many separate strokes as a single line, (..., strokes × (corners + 1)), with NaN between."""
    stacked = np.stack(np.broadcast_arrays(*corners, np.nan), axis=-1)
    return stacked.reshape(*stacked.shape[:-2], -1)
