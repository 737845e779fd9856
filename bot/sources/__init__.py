"""Readers for members' files, catalogue packs and look-up services."""
