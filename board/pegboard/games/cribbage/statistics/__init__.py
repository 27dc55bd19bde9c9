"""A player's statistics: `figures.py` counts each game, and `report.py` shows what they add up to."""
