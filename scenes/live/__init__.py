"""The live scene: Plotly figures that follow sliders during a drag, by showing frames that Python computed."""

from scenes.live.scene import Action, Frames, Prefix, Scene, Slider, Text, Tool, joined, table
from scenes.live.typeset import Line

__all__ = ["Action", "Frames", "Line", "Prefix", "Scene", "Slider", "Text", "Tool", "joined", "table"]
