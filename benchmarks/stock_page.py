"""The peer for the page benchmark: the same fit behind a stock slider and chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

import core


@st.cache_resource
def fitted() -> tuple[np.ndarray, np.ndarray, core.LocalRegression]:
    X, y = core.CURVES["sine"](5_000)
    return X[:, 0], y, core.LocalRegression(X, y)


x, y, model = fitted()
st.title("Stock page")
tau = 10 ** st.slider("log τ", -2.0, 1.0, -0.5)
at = np.linspace(0, 10, 401)
traces = [go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=at, y=model.predict(at, tau), mode="lines")]
st.plotly_chart(go.Figure(traces))
