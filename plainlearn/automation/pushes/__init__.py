"""Pushes: jobs that fall due on a schedule, and the channels that carry them. Importing this loads nothing heavy."""

from plainlearn.automation.pushes.outlook import next_reminder

__all__ = ["next_reminder"]
