"""Finding a date: `/when`, its answers, and the starter's choice."""
