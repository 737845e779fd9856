"""Motions: putting one, voting on it, amending it, and its record."""
