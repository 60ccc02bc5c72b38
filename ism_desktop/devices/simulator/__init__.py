"""A drawn production line, for the demo and the tests."""
