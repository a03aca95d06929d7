"""A game's jinja2 templates."""
