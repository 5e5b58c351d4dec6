"""Choose a role for each column, so that dropping a file is enough to see a fit."""

from .classes import even_cut
from .first_guess import guess_roles
from .reasons import left_out

__all__ = ["even_cut", "guess_roles", "left_out"]
