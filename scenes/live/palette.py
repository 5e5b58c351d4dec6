"""One colour for each idea, as (light, dark), told apart with any colour vision. A theme adds "ink" and "paper"."""

PALETTE = {
    "negative": ("#0072b2", "#56b4e9"),
    "positive": ("#d55e00", "#f59e4b"),
    "ascent": ("#007a58", "#35d0a0"),
    "newton": ("#b03a8e", "#ee8fd0"),
    "momentum": ("#6d3fd1", "#b9a1ff"),
    "stochastic": ("#8a5a00", "#e0b866"),
    "minibatch": ("#00707f", "#5fd3e3"),
    "bfgs": ("#3b4257", "#c9cede"),
    "curve": ("#4f46e5", "#a5a0ff"),
    "query": ("#a35f00", "#f2c14e"),
    "plain": ("#6b7280", "#9aa3b5"),
}
