"""One module a benchmark, each with a `run()` that prints its tables and targets."""
