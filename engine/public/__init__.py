"""What the group may know of a verdict, and how it is worded."""
