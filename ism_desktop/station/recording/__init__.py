"""Writing the history, off the line's threads."""
