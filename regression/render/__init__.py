"""Specs and plain results to pages. Importing this package loads nothing, as most builds need only a part of it."""
