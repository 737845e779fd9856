"""Reading what people type: times, lengths, zones, schedules and lists."""
