"""Our own exports, CSV and JSON, which import again to the same cards."""
