"""A game against the board, which deals, takes seat 2, and is told only what a person there would know."""
