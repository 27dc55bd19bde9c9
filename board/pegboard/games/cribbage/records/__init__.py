"""How a game is stored: its entries, and what a camera saw."""
