"""Recipes on disk: their folders, names and archives."""
