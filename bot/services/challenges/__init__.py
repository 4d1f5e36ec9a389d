"""The one `Challenge`, and its kinds: duel, race and competition. Dailies are in `league`."""
