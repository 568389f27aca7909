"""Compiled searches for the best labels or tree under a model's scores."""
