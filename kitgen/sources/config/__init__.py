"""YAML and JSON with their lines, and the models that check them."""
