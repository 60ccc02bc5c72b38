"""The window's state and actions, without Qt."""
