"""The live scene: Plotly figures that follow sliders during a drag, by showing frames that Python computed."""

from scenes.live.scene import Action, Frames, Prefix, Scene, Slider, Text, joined, table

__all__ = ["Action", "Frames", "Prefix", "Scene", "Slider", "Text", "joined", "table"]
