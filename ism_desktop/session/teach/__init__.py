"""Teaching in the window: the draft, its preview, and its way to the line."""
