"""Loaded once by the process from which `mishaps` forks its servers, so that each starts at once."""

import gc
from importlib import import_module

from plainlearn.web.rendering import _environment

for name in ("practice.activity", "plans.studying.day", "reminders", "web.routes"):
    import_module(f"plainlearn.{name}")
for name in ("log", "content_index", "relinking", "replay"):
    import_module(f"plainlearn.collection.{name}")
for name in ("protocols.http.auto", "loops.auto", "loops.asyncio", "lifespan.off"):
    import_module(f"uvicorn.{name}")
import_module("anyio._backends._asyncio")
for name in ("base", "parts", "blocks", "entry", "exam_chart", "prompt", "interlude"):
    _environment().get_template(f"{name}.html")
gc.freeze()
