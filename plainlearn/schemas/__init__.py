"""JSON Schemas of the files that people edit. `make docs` writes them from the readers' types."""

from pathlib import Path

from plainlearn.workspace.messages import deferred

# By name, the files that each describes.
SCHEMAS = {
    "settings": deferred("learn.yaml"),
    "deck": deferred("a YAML deck"),
    "shard": deferred("a file in words/ or phrases/"),
    "pack": deferred("an exercise pack in patterns/"),
    "plan": deferred("a plan's path.json"),
}


def schema_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.json")
