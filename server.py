"""app.py, with its scripts sent compressed and plotly.js sent early. The `fitscope` command starts this."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from ui.scripts import QuickScripts

app = st.App(Path(__file__).with_name("app.py"), middleware=[Middleware(QuickScripts)])
