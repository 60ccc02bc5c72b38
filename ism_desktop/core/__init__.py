"""The method and its records: arrays in, arrays out."""
