"""A table for any game. It enforces no rules, only who may see and touch what."""
