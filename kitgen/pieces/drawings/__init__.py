"""Pictures that kitgen draws."""
