"""A strict loopback stand-in for Discord, and a chat page in front of it."""
