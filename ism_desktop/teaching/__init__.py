"""From pictures and clicks to a saved version of a recipe."""
