"""Conflict style, trust and the ledger."""
