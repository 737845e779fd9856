"""Use cases, by subject. `app` is what each of them starts from."""
