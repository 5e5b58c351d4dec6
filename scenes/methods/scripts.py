"""Each method's part of the exported NumPy script. It has X, y, w, penalty, theta, gradient() and the step number k."""

from typing import NamedTuple

from core import BFGS, Ascent, Newton


class Script(NamedTuple):
    before: str  # the loop
    step: str


_BATCHES = """\
# A row that holds both classes counts as one row of each.
by_class = np.column_stack([w * (1 - y), w * y])
source, y = np.nonzero(by_class)
X, w, batches, passes = X[source], by_class[source, y], [], 0
"""
_NEXT_BATCH = """\
if not batches:
    order = np.random.RandomState(np.random.PCG64([{seed}, passes])).permutation(len(y))
    batches, passes = [order[j : j + {batch}] for j in range(0, len(y), {batch})], passes + 1
rows = batches.pop(0)
g = X[rows].T @ (w[rows] * (y[rows] - sigmoid(X[rows] @ theta))) - w[rows].sum() / w.sum() * penalty @ theta
"""
_NEWTON = """\
# −H is RᵀR for the R of this QR factorisation, which keeps the digits that forming H itself would lose.
h = sigmoid(X @ theta)
R = np.linalg.qr(np.vstack([X * np.sqrt(w * (h * (1 - h){ridge}))[:, None], np.sqrt(penalty)]), mode="r")
step = np.linalg.solve(R, np.linalg.solve(R.T, gradient(theta)))
{halving}theta = theta + step"""
_VALUE = """\
value = lambda t: -w @ (y * np.logaddexp(0, -X @ t) + (1 - y) * np.logaddexp(0, X @ t)) - t @ penalty @ t / 2
"""
_HALVING = """\
while value(theta + step) < value(theta) * (1 + 1e-13):
    step = step / 2
"""
_BFGS = """\
g = gradient(theta)
step = g / np.linalg.norm(g) if B is None else B @ g
{halving}theta = theta + step
change = g - gradient(theta)
if step @ change > 0:
    B = np.eye(len(g)) * (step @ change) / (change @ change) if B is None else B
    V = np.eye(len(g)) - np.outer(step, change) / (step @ change)
    B = V @ B @ V.T + np.outer(step, step) / (step @ change)"""


def ascent(rule: Ascent, halved: bool) -> Script:
    before = _BATCHES * bool(rule.batch) + "v = 0\n" * bool(rule.momentum)
    lines = _NEXT_BATCH.format(seed=rule.seed, batch=rule.batch) if rule.batch else "g = gradient(theta)\n"
    lines += f"v = {rule.momentum!r} * v + g\n" * bool(rule.momentum)
    rate = f"{rule.alpha!r}" + f" / k**{rule.decay!r}" * bool(rule.decay)
    return Script(before, f"{lines}theta = theta + {rate} * {'v' if rule.momentum else 'g'}")


def newton(rule: Newton, halved: bool) -> Script:
    # Far from the data H alone is singular, and that is where steps are halved.
    return Script(_VALUE * halved, _NEWTON.format(ridge=" + 1e-12" * halved, halving=_HALVING * halved))


def bfgs(rule: BFGS, halved: bool) -> Script:
    return Script("B = None\n" + _VALUE * halved, _BFGS.format(halving=_HALVING * halved))
