"""What the station is wired to."""
