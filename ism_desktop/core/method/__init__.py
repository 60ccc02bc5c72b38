"""The Improved Subspace Method: fitting, tuning, the limit and its error rates."""
