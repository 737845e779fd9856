"""Palaver measured beside its peers."""
