"""The history: every part, its picture, and the audit log."""
