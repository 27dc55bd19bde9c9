"""Statistics. A game is counted once (`per_game`), added up (`per_player`, `totals`) and shown (`tables`)."""
