"""A rulebook's files, in any format, as chapters that are ready to be read as one text."""
