"""Alternations and Interchange solitaire in Discord."""

from bot import aliases

aliases.install()
