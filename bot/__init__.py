"""Palaver's Discord bot and host commands."""
