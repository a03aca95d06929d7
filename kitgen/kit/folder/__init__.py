"""A kit's folder: where a build goes, what it keeps, and how it is saved."""
