"""From a picture to its verdict."""
