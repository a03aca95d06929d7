"""The built-in games and the bundled fonts."""
