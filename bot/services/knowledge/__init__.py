"""What is known of a server's titles and taste, and who may be shown which part of it."""
