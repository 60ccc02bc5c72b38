"""From a picture to what the network sees, and what can be measured on it without the network."""
