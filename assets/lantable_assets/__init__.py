"""Art, sounds, fonts, translations, deck files and licences. Data only."""

from pathlib import Path

__all__: list[str] = []

ROOT = Path(__file__).parent
