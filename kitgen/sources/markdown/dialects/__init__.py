"""What other tools add to Markdown. Each dialect is one markdown-it plugin."""
