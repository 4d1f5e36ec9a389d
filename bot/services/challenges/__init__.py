"""The one `Challenge`, and each kind of it: daily, duel, race and competition."""
