"""The arithmetic of the rules. No input, no output and no wording."""
