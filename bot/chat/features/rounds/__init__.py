"""Starting a round, and the controls on its messages."""
