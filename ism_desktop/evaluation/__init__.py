"""How well a recipe does on parts whose truth is known."""
