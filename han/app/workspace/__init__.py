"""All that a visitor keeps: their files, what was found and decided in them, and their models."""

from han.app.workspace.items import Item, Workspace

__all__ = ["Item", "Workspace"]
