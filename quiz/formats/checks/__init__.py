"""What is looked for in a question's texts, whatever its file's format."""
