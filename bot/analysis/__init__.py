"""Hints, deal building, solving and reviews: pure functions over the engine's values."""
