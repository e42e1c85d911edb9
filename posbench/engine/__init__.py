"""From a suite to predictions: planning, caching and running tasks."""
