"""Content described by what it means, and the medium that it is written to."""
