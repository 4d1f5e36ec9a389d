"""Short endgames with every card face up: making them, judging moves and giving hints."""
