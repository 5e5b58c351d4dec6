"""The look of every chart. Figures are plain dicts in Plotly's schema, which are quicker to build than its classes."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import Dataset
from core.arrays import Array
from core.datasets.transforms import Transform
from scenes.methods import Method
from scenes.text import date, for_plotly, number, shortened, typable

Layer = dict[str, Any]  # what Plotly calls a trace
DAY = 86_400_000.0  # Plotly counts dates in milliseconds

CLASS_MARKERS = (("negative", "circle"), ("positive", "triangle-up"))
GROUP_LOOKS = (
    *CLASS_MARKERS,
    *zip(
        ("ascent", "newton", "momentum", "minibatch", "bfgs", "stochastic"),
        ("square", "diamond", "cross", "triangle-down", "star", "hexagon"),
        strict=True,
    ),
)
DASHES = ("dash", "dashdot", "longdash")
SCALE_NAMES = {Transform.log: " (log scale)", Transform.sqrt: " (square-root scale)"}


@dataclass(frozen=True)
class Axis:
    """Its range is fixed, so that it holds still during a drag. Dates are days since 1970.

    With a `transform`, places on it are the transformed values, and its ticks are labelled in the data's units.
    """

    title: str
    low: float
    high: float
    dated: bool = False
    log: bool = False
    ticks: dict[float, str] = field(default_factory=dict)
    transform: Transform = Transform.none

    @classmethod
    def around(cls, title: str, values: ArrayLike, dated: bool = False, margin: float = 0.06) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        pad = margin * (high - low) if high > low else max(abs(low) / 10, 1.0)
        return cls(title, low - pad, high + pad, dated)

    @classmethod
    def of(cls, train: Dataset, j: int, values: ArrayLike, margin: float = 0.06) -> "Axis":
        """For column j of X."""
        encoding = train.column_encodings[j]
        name = train.features[j] if encoding.levels else encoding.name
        return replace(cls.around(name, values, encoding.date, margin), transform=encoding.transform)

    @classmethod
    def of_target(cls, train: Dataset, values: ArrayLike) -> "Axis":
        return replace(cls.around(train.roles.target, values), transform=train.outcome.encoding.transform)

    def with_room_below(self, share: float) -> "Axis":
        return replace(self, low=self.low - share * self.span)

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
        """For a slider's box."""
        return date(value) if self.dated else typable(value, self._digits + 1)

    @property
    def _digits(self) -> int:
        """Enough to tell neighbouring values apart, however far the axis is from zero."""
        return 4 + int(np.log10(max(abs(self.low), abs(self.high), self.span) / self.span))

    def _log_ticks(self) -> dict[float, str]:
        """Plotly's own crowd a short axis with 2 to 9 of every decade."""
        first, last = int(np.floor(np.log10(self.low))), int(np.ceil(np.log10(self.high)))
        decades = np.log10(self.high / self.low)
        leads = (1, 2, 5) if decades < 2.2 else (1,)
        powers = [power for power in range(first, last + 1) if power % (1 + int(decades / 6)) == 0]
        return {lead * 10.0**power: number(lead * 10.0**power).removeprefix("1×") for power in powers for lead in leads}

    def transformed_ticks(self) -> dict[float, str]:
        """Round values of the data, by their places. Each is rounded about as coarsely as the gap to the next."""
        values = self.transform.undo(np.linspace(self.low, self.high, 8))
        if self.transform is Transform.log and self.span > 2:
            marks = Axis("", *np.clip(values[[0, -1]], 1e-300, 1e300).tolist())._log_ticks()
        else:
            values = np.unique(values)
            gaps = np.gradient(values)
            steps = 10 ** np.floor(np.log10(gaps))
            steps *= np.array([1, 2, 5])[np.digitize(gaps / steps, [2, 5])]
            marks = {value: number(value, 10) for value in ((values / steps).round() * steps).tolist()}
        places = self.transform.apply(list(marks)).tolist()
        return {place: text for place, text in zip(places, marks.values(), strict=True) if np.isfinite(place)}

    def layout(self) -> dict[str, Any]:
        scale = SCALE_NAMES.get(self.transform, "")
        marks = self.ticks or (self._log_ticks() if self.log else self.transformed_ticks() if scale else {})
        ticks = {"tickvals": list(marks), "ticktext": list(marks.values())} if marks else {}
        return ticks | {
            "title": {"text": for_plotly(shortened(self.title, 60)) + scale, "standoff": 4, "font": {"size": 12}},
            "type": "date" if self.dated else "log" if self.log else "linear",
            "range": (np.log10(self.ends) if self.log else self.plot(self.ends)).tolist(),
            "gridcolor": "@ink/0.07",
            "linecolor": "@ink/0.3",
            "zeroline": False,
            "exponentformat": "power",
            "tickfont": {"size": 11},
            "hoverformat": "" if self.dated else f".{self._digits}~g",
            "automargin": True,
        }


def figure(title: str, layers: list[Layer], x: Axis, y: Axis, clicks: bool = False, about: str = "") -> dict[str, Any]:
    """A visitor's zoom lasts as long as the axes' titles and `about` stay the same."""
    legend = any(trace.get("showlegend") for trace in layers)
    layout = {
        "meta": {"title": title, "clicks": clicks},
        "uirevision": f"{about}|{x.title}|{y.title}|{x.transform}|{y.transform}",
        "xaxis": x.layout(),
        "yaxis": y.layout(),
        "margin": {"l": 50, "r": 10, "t": 0 if legend else 4, "b": 38},
        "showlegend": legend,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top", "itemclick": False,
                   "itemdoubleclick": False, "font": {"size": 11}, "bgcolor": "@paper/0", "traceorder": "normal"},
        "font": {"color": "@ink/0.85", "size": 12},
        "paper_bgcolor": "@paper/0",
        "plot_bgcolor": "@paper/0",
        "hovermode": "closest",
        "clickanywhere": clicks,
    }  # fmt: skip
    return {"data": layers, "layout": layout}


def for_drawing(chart: dict[str, Any]) -> dict[str, Any]:
    """The same chart, which reports each click while a tool is armed."""
    layout = chart["layout"]
    return chart | {"layout": layout | {"meta": layout["meta"] | {"drawable": True}, "clickanywhere": True}}


def _layer(uid: str, name: str | None, x: ArrayLike, y: ArrayLike) -> Layer:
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
) -> Layer:
    """Frames fill in whichever of x and y is left out."""
    return _layer(uid, name, x, y) | {"mode": "lines", "line": {"color": f"@{colour}", "width": width, "dash": dash}}


def dots(
    uid: str,
    colour: str,
    name: str | None = None,
    x: ArrayLike = (np.nan,),
    y: ArrayLike = (np.nan,),
    size: float = 10,
    symbol: str = "circle",
) -> Layer:
    marker = {"color": f"@{colour}", "size": size, "symbol": symbol, "line": {"color": "@paper", "width": size // 9}}
    return _layer(uid, name, x, y) | {"mode": "markers", "marker": marker}


def area(uid: str, colour: str, name: str | None = None, x: ArrayLike = (np.nan,), y: ArrayLike = (np.nan,)) -> Layer:
    return _layer(uid, name, x, y) | {"mode": "none", "fill": "toself", "fillcolor": f"@{colour}"}


def label(uid: str, colour: str, text: str, x: float = np.nan, y: float = np.nan, at: str = "top center") -> Layer:
    """Words on the chart itself. `at` says on which side of the point they stand."""
    look = {"mode": "text", "text": [text], "textposition": at, "textfont": {"color": f"@{colour}", "size": 12}}
    return _layer(uid, None, [x], [y]) | look


def marked(layer: Layer) -> Layer:
    """A line that gets an arrowhead wherever it leaves the chart."""
    return layer | {"meta": "marked"}


def pinned(layer: Layer) -> Layer:
    """A layer whose heights belong to the axes, and so stay while the data move."""
    return layer | {"meta": "pinned"}


def method_line(method: Method, named: bool = True) -> Layer:
    return marked(line(method.name, method.name, method.title if named else None, dash=method.dash))


def method_steps(method: Method, named: bool = True) -> Layer:
    """Its line, with a marker on each step if they are few."""
    marker = {"size": 6, "symbol": method.symbol, "color": f"@{method.name}"}
    return method_line(method, named) | ({"mode": "lines+markers", "marker": marker} if method.few_steps else {})


def method_dot(method: Method, size: float = 10) -> Layer:
    return dots(f"{method.name}_now", method.name, size=size, symbol=method.symbol)


def twice(values: ArrayLike) -> Array:
    """Each frame's value at both ends of a vertical or level line, (frames, 2)."""
    return np.repeat(np.reshape(values, (-1, 1)), 2, axis=1)


def segments(*corners: ArrayLike) -> Array:
    """One coordinate of many separate strokes as a single line, (..., strokes × (corners + 1)), with NaN between."""
    stacked = np.stack(np.broadcast_arrays(*corners, np.nan), axis=-1)
    return stacked.reshape(*stacked.shape[:-2], -1)
