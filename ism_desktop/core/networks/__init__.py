"""The networks that turn pictures into features, and the runtimes that execute them."""
