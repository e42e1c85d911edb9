"""The whole jobs, joined up from the layers below."""
