"""Weighted arguments in general, with no notion of ratings or members."""
