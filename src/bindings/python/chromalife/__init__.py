"""Conway's Life in color, on the GPU, from NumPy.

>>> import chromalife
>>> life = chromalife.Simulation(size="640x360", blue_rule="B36/S23", seed=7)
>>> life.advance(300)
>>> life.cells().shape
(3, 360, 640)
"""

from ._native import Error, InputError, version
from ._simulation import Simulation
from ._values import Cycle, Identity, Notice, Region

__all__ = ["Cycle", "Error", "Identity", "InputError", "Notice", "Region", "Simulation"]
__version__ = version
del version
