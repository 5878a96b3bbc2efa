"""HTML: a page's prose in, and a page of marked events out."""

from step.formats.html.writer import fragment

__all__ = ["fragment"]
