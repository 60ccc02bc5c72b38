"""Which of a source's frames are parts."""
