"""Every setting, declared once; a page's frozen values of them; and how those travel in links."""

from scenes.settings.values import Settings

__all__ = ["Settings"]
