"""Proper names: their parts, their comparison, and which of them are one person's."""
