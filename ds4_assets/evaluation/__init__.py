"""Running a model on a held-out split, and what its results say."""
