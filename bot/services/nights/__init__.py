"""The night itself: who is coming, the reminder, the calendar file and the server's event."""
