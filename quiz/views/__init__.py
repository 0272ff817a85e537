"""The players' pages."""

from .cards import home, picker, question, search
from .information import about, legal, privacy
from .pictures import YEAR, picture

# Released under these names.
__all__ = ["YEAR", "about", "home", "legal", "picker", "picture", "privacy", "question", "search"]
