"""What statistics are made of: counted `per_game`, added up `per_player`, and shown in `tables`."""
