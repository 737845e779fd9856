"""Everything that members see and touch in Discord."""
