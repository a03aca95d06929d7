"""The release number, kept apart so that anything may import it."""

VERSION = "0.3.0"
