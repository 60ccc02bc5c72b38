"""The window. Widgets draw and forward; the logic is in `station`."""
