"""What is said of a file, mending a wrong guess, and counts."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import metrics

from core import Task
from scenes.data import overview
from scenes.logistic.threshold import threshold_scene
from scenes.state.events import Assigned, Typed

RANDOM = np.random.RandomState(3)
DOSE = np.linspace(1.0, 3.0, 12).round(3)
TRIED = RANDOM.randint(20, 60, 12)
DIED = RANDOM.binomial(TRIED, 1 / (1 + np.exp(4 - 2 * DOSE)))
BINOMIAL = sm.GLM(np.c_[DIED, TRIED - DIED], sm.add_constant(DOSE), sm.families.Binomial()).fit().params
SHOP = pd.DataFrame(
    {
        "ticket": [f"T{k}-x{k * 7}" for k in range(40)],
        "size": RANDOM.uniform(20, 90, 40).round(1),
        "floor": RANDOM.choice([1, 2, 7], 40),
        "price": RANDOM.normal(300, 40, 40).round(1),
    }
)


def csv(**columns):
    return "data.csv", pd.DataFrame(columns).to_csv(index=False).encode()


def sentence(page):
    with page.working():
        return overview.sentence(page.data)


def roles(page):
    with page.working():
        lines = overview.column_lines(page.loading.source, page.loading.roles, Task(page.state.scope))
    return {line.name: line.role for line in lines}


def test_one_line_says_what_is_fitted_on_how_many_rows_and_what_is_left_out(visit):
    page = visit("local_regression").upload(csv(**SHOP.assign(price=SHOP.price.mask(SHOP.index < 3))))
    page.set(x=("size",), y="price")
    assert sentence(page).startswith("Fitting “price” on “size”, with 37 of 40 rows. Left out: “ticket” (")
    assert "“floor”" in sentence(page)


def test_a_column_takes_each_role_and_the_others_keep_theirs(visit):
    page = visit("local_regression").upload(csv(**SHOP)).set(x=("size",), y="price")
    others = {"ticket": "ignored", "size": "feature", "price": "y"}
    for role in ("feature", "category", "weight", "label", "ignored"):
        assert roles(page.send(Assigned("floor", role))) == others | {"floor": role}
        assert page.data.train.X.shape[1] == {"feature": 2, "category": 3}.get(role, 1)
    assert roles(page.send(Assigned("size", "y"))) == {**others, "floor": "ignored", "size": "y", "price": "feature"}


def test_a_role_that_leaves_nothing_to_fit_is_refused_and_the_fit_stays(visit):
    page = visit("local_regression").upload(csv(**SHOP)).set(x=("size",), y="price")
    before = page.text("theta")
    assert page.send(Assigned("size", "ignored")).messages
    assert page.text("theta") == before


def test_the_header_is_picked_by_its_row_in_the_top_of_the_file(visit):
    raw = b"a,b\nheight,mass\n" + "".join(f"{k * 1.5},{k * k % 11}\n" for k in range(20)).encode()
    page = visit("local_regression").upload(("two.csv", raw))
    with page.working():
        assert overview.top_rows(page.loading.source)[:3] == [["a", "b"], ["height", "mass"], ["0.0", "0"]]
    assert list(roles(page.send(Typed("header_rows", "2")))) == ["height", "mass"]
    assert list(roles(page.send(Typed("header_rows", "1, 2")))) == ["a height", "b mass"]
    assert len(page.data.train.y) == 20


@pytest.mark.parametrize(
    ("columns", "assigned"),
    [
        ({"dose": DOSE, "trials": TRIED, "successes": DIED}, {}),
        ({"dose": DOSE, "successes": DIED, "failures": TRIED - DIED}, {}),
        ({"dose": np.tile(DOSE, 2), "died": np.repeat([1, 0], 12), "Freq": np.r_[DIED, TRIED - DIED]}, {}),
        ({"a": DOSE, "b": DIED, "c": TRIED - DIED}, {"b": "y", "c": "failures", "a": "feature"}),
    ],
)
def test_counts_fit_and_score_as_the_trials_that_they_stand_for(visit, columns, assigned):
    page = visit("logistic_regression?method=newton").upload(csv(**columns))
    for column, role in assigned.items():
        page.send(Assigned(column, role))
    assert page.theta == pytest.approx(BINOMIAL, rel=1e-5)

    scene = threshold_scene(page.settings, page.analysis.classifier)
    counts = np.r_[DIED, TRIED - DIED]
    dose, died = np.tile(DOSE, 2).repeat(counts), np.repeat([1, 0], 12).repeat(counts)
    cells = [line.split("\t")[1:] for line in scene.current()["confusion"][0].split("\n")[1:]]
    assert np.array(cells, int).tolist() == metrics.confusion_matrix(died, BINOMIAL @ [dose**0, dose] >= 0).tolist()
    assert f"area {metrics.roc_auc_score(died, dose):.4g}" in scene.figures["roc"]["layout"]["meta"]["title"]


def test_a_weighted_local_fit_equals_weighted_least_squares_and_draws_heavy_rows_larger(visit):
    page = visit("local_regression").upload(csv(dose=DOSE, died=DIED, w=TRIED)).set(x=("dose",), y="died")
    page.send(Assigned("w", "weight")).set(tau=0.4, query=2.0)
    near = TRIED * np.exp(-((DOSE - 2) ** 2) / (2 * 0.4**2))
    expected = sm.WLS(DIED, sm.add_constant(DOSE - 2), near).fit().params[0]
    assert page.values("prediction") == pytest.approx(expected, rel=1e-5)
    (rows,) = (layer for layer in page.scene.figures["fit"]["data"] if layer["uid"] == "rows")
    assert (np.diff(np.asarray(rows["marker"]["size"])[np.argsort(TRIED)]) >= 0).all()
    assert np.ptp(rows["marker"]["size"]) > 0


def test_a_placeholder_is_missing_unless_it_is_kept_or_the_link_is_older_than_that_rule(visit):
    file = csv(size=np.r_[-999, SHOP["size"][1:]], price=SHOP.price)
    page = visit("local_regression").upload(file)
    assert len(page.data.train.y) == 39
    assert len(page.send(Typed("keep_placeholders", "1")).data.train.y) == 40
    assert len(visit("local_regression?v=1&data=file&x=size&y=price&end=1").upload(file).data.train.y) == 40


def test_an_encoding_is_chosen_and_travels_in_the_link(visit):
    file = "old.csv", SHOP[["size", "price"]].rename(columns={"price": "цена"}).to_csv(index=False).encode("cp1251")
    page = visit("local_regression").upload(file)
    assert "Windows-1252 was assumed" in " ".join(page.loading.source.table().notes)
    assert page.send(Typed("encoding", "cp1251")).data.roles.target == "цена"
    assert visit("local_regression").send(page.address).upload(file).data.roles.target == "цена"


def test_a_category_with_a_level_for_each_row_is_called_out(visit):
    page = visit("local_regression").upload(csv(dose=DOSE, died=DIED)).set(x=("dose",), y="died")
    assert "as many terms as rows" not in page.notes
    assert "as many terms as rows" in page.send(Assigned("dose", "category")).notes
