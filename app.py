"""Fitscope. Start it with `make run`."""

from ui.navigation import navigate

navigate().run()
