"""The bundled suites, which `posbench run` finds by name."""
