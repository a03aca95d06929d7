"""`kitgen preview`: pieces as they are edited."""
