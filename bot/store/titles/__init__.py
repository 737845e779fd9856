"""Items, what each member and channel knows of them, and catalogue packs."""
