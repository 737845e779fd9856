"""Shall we? Members' own votes decide, and their cases show where they agree."""
