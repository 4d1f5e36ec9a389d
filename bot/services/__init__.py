"""Use cases. Each owns its transactions, and knows nothing of Discord or of pictures."""
