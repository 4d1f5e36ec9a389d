"""Alternations and Interchange solitaire in Discord."""
