"""Firth's fit: the chart of the fit beside its odds ratios. It has no steps to watch."""

from core.arrays import Array
from scenes.live import Action, Frames, Line, Scene, Text
from scenes.logistic import accuracies
from scenes.logistic.forest import Forest
from scenes.logistic.model import Model
from scenes.logistic.picture import FitChart
from scenes.settings import Settings
from scenes.text import number, vector

FORMULA = Line(
    r"$θ$ maximises $ℓ(θ) + \frac{1}{2} \log |−H|,$ where $\sum_i (y_i − h_i + d_i (\frac{1}{2} − h_i)) x_i = 0.$ "
    r"Here $|−H|$ is the determinant, and $d_i$ is the leverage of row $i.$"
)


def _verdict(model: Model) -> tuple[str, str]:
    if model.fit.outcome != "converged":
        return "The maximum of Firth's penalised ℓ could not be found, so do not trust this θ.", "warning"
    if model.terrain.best.has_maximum:
        return "This is Firth's fit. Its penalty removes most of the bias that a small sample gives θ.", "good"
    cause = f"The classes are separated by {model.terrain.best.separated_by(model.names)}, so ℓ alone has no maximum."
    return f"{cause} Firth's penalty gives a finite θ.", "good"


def firth_scene(settings: Settings, model: Model) -> Scene:
    chart, forest, digits = FitChart(settings, model), Forest.of(settings, model), settings.digits
    thetas, (sentence, tone) = model.fit.theta[None], _verdict(model)

    def frames(hold_at: Array | None = None) -> Frames:
        return (chart.frames("fit", model, thetas, hold_at, band=True) | forest.frames(thetas)) | {
            "verdict": [sentence],
            "verdict_tone": [tone],
            "theta": [vector(model.best.theta, digits, most=5)],
            "likelihood": [number(float(model.problem.log_likelihood(thetas[0])), digits)],
            **accuracies.frames(model.features, thetas),
            "formula": [FORMULA()],
        }

    return Scene(
        name="firth",
        settings=settings,
        data=model.data,
        figures={"fit": chart.picture.figure("Firth's fit", None, model.data.title), "odds": forest.figure("curve")},
        sliders=chart.sliders,
        frames=frames,
        texts=[
            Text("sentence", "verdict"),
            Text("readout", "theta", "θ", "curve"),
            Text("readout", "likelihood", "ℓ"),
            *accuracies.texts(model.data),
            *chart.texts,
            Text("formula", "formula", lines=[FORMULA]),
        ],
        actions=[Action("Back to the ordinary fit", {"firth": False})],
        notes=[*model.data_notes, *chart.notes(band=True), *forest.notes],
        layout="wide-narrow",
    )
