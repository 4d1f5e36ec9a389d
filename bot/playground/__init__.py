"""A chat page in front of the stand-in, for trying the bot without Discord."""
