"""Fronts for other libraries and their users."""
