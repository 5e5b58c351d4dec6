"""Every estimate of how long work will take, in seconds, for m rows and n features.

They decide what starts without a click and how many frames a slider gets, so being within a factor of three is enough.
`make bench PARTS=costs` compares each with the clock.
"""


def reading(file_bytes: int) -> float:
    return file_bytes / 1e8


def least_squares(m: int, n: int) -> float:
    return 3e-4 + m * n * (4e-8 + 3e-10 * n)


def ascent_step(m: int, n: int, runs: int = 1) -> float:
    """About mn. Several `runs` taken together share one reading of the rows."""
    return 6e-6 + m * (runs * (7e-9 + 1e-10 * n) + 6e-10 * n)


def batch_step(m: int, n: int, batch: int, runs: int = 1) -> float:
    """With its share of the shuffle and of the stop rule, which each read all the rows once a pass."""
    return 1e-5 + 2 * ascent_step(min(batch, m), n, runs) + 6e-5 * min(batch / m, 1)


def bfgs_step(m: int, n: int) -> float:
    """About mn + n²."""
    return 3e-5 + 2 * ascent_step(m, n) + 4e-9 * n**2


def newton_step(m: int, n: int) -> float:
    """About mn² + n³."""
    return 4e-5 + m * (1.5e-8 + 3e-9 * n + 2e-11 * n**2) + 3e-11 * n**3


def gradients_per_hessian(m: int, n: int) -> float:
    """On the way to the best fit, how many steps with ∇ℓ alone cost as much as one that forms H too."""
    return (3e4 + m * (14 + 1.7 * n + 0.013 * n * n)) / (2e4 + m * (8 + 0.55 * n))


def feature_map(m: int, n: int) -> float:
    """Making n terms and finding those that are redundant."""
    return 3e-4 + 4e-8 * m * n + newton_step(m, n)


def best_fit(m: int, n: int) -> float:
    return 8 * newton_step(m, n)


def refit(m: int, n: int, firth: bool) -> float:
    """The best fit with some of θ held, from zero."""
    return (20 if firth else 8) * (6e-5 + newton_step(m, n) * (2 if firth else 1))


def profile_intervals(m: int, n: int, firth: bool) -> float:
    """Each end takes a few refits, which start near their answers."""
    return 2 * (n + 1) * refit(m, n, firth)


def log_likelihood(m: int, n: int) -> float:
    """ℓ, or the accuracy, at one θ among many."""
    return m * (8e-9 + 2e-10 * n)


def race(m: int, n: int) -> float:
    """Making a problem, and timing both methods on it."""
    return 25 * newton_step(m, n) + 300 * ascent_step(m, n) + 40 * bfgs_step(m, n)


def local_logistic(m: int, n: int, queries: int) -> float:
    return 1e-3 + queries * (4e-6 + m * (7e-8 + 1e-9 * (n + 1) ** 2))


def curve(queries: int) -> float:
    """Local fits in one feature, whose cost does not depend on m."""
    return 3e-4 + queries * 2.5e-6


def curve_at_rows(m: int, rows_per_tau: float) -> float:
    """Each row has a fit of its own, until τ spans enough of them to interpolate."""
    return m * 1e-7 + curve(round(m * min(1.0, 30 / rows_per_tau)))


def windows(m: int, queries: int) -> float:
    """Local fits with a span in one feature."""
    return 5e-4 + 7e-7 * m + 1.2e-6 * queries


def surface(m: int, n: int, terms: int, queries: int) -> float:
    """Local fits in several features, where each query weighs every row."""
    return queries * (m * (8e-9 + (5 * n + terms**2) * 1e-10) + 5e-6 + 1e-7 * terms**3)


def surface_at_rows(m: int, n: int, terms: int) -> float:
    return 1.5 * surface(m, n, terms, queries=m)


def panels(m: int, queries: int, terms: int, across: int, up: int) -> float:
    """One τ in two features, through that many panels along each."""
    return 1e-3 + 5e-7 * m + 4e-7 * terms * queries + 5e-5 * across * up + 1.5e-6 * terms * across * up * (across + up)


def tiles(m: int, share: float, queries: int, terms: int) -> float:
    """One τ in two features, where that `share` of the rows is in reach of a query."""
    return 3e-4 + queries * (8e-6 + min(m, 1.6 * share * m + 300) * (4e-9 + 3e-10 * terms**2))


def crowded_rows(m: int, gaps_per_tau: float) -> float:
    """Where τ is hardly wider than the gaps between rows, each has to be fitted from its nearest."""
    return m * 2e-5 * min(1.0, 2 / gaps_per_tau) ** 2


def crowded_surface(m: int, terms: int, queries: int) -> float:
    return min(surface(m, 2, terms, queries), 4e-3 + 1e-6 * m + 1.5e-5 * terms * queries)


def plain_fits(m: int, n: int, terms: int, queries: int) -> float:
    """Local fits with any kernel."""
    return 3e-4 + queries * m * (3e-8 + 1e-8 * (n + terms**2))


def frame_with_a_new_problem(m: int, n: int) -> float:
    """What a frame along λ costs before any method has taken a step."""
    return 2e-3 + 10 * newton_step(m, n)


def contours(m: int, n: int) -> float:
    """ℓ on the grid behind a chart of contours."""
    return 2_500 * log_likelihood(m, n)


def outlines() -> float:
    """Tracing the regions of one curved map."""
    return 6e-4


def whole_curve_view(m: int) -> float:
    """From new rows of one feature to their page, which is mostly the search for the best τ."""
    return 0.012 + 2e-5 * m


def another_column(m: int) -> float:
    """Taking it from its table, and sorting its rows."""
    return 3e-3 + 3e-7 * m


def whole_logistic_view(m: int, n: int, steps: int) -> float:
    """From new rows or terms to their page."""
    return 4e-3 + frame_with_a_new_problem(m, n) + steps * ascent_step(m, n) / 2 + 100 * log_likelihood(m, n)
