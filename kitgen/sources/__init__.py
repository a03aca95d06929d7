"""What people wrote, read with its line numbers: YAML, Markdown and templates."""
