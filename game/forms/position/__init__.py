"""Where the pawns stand, for settling a question and for correcting a table's board."""

from .base import PlaceField, PositionForm
from .fix import FixForm
from .settle import SettleForm

__all__ = ["FixForm", "PlaceField", "PositionForm", "SettleForm"]
