"""What runs without being asked: pushes, cron, the watcher and git sync."""
