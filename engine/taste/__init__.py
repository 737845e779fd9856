"""What members like: estimators, questions and suggestions."""
