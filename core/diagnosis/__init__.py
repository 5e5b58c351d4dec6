"""Why are my numbers different? Replay the usual mistakes, and name the one that gives the student's numbers."""

from .local import diagnose_local
from .logistic import diagnose
from .matching import Diagnosis, Mistake
from .printed import read_printed

__all__ = ["Diagnosis", "Mistake", "diagnose", "diagnose_local", "read_printed"]
