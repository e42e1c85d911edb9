"""The whole jobs that users ask for: run, score and tag."""
