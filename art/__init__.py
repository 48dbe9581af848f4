"""Generators for the game's models, icons and sounds."""
