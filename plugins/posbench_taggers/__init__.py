"""The built-in taggers: one plugin per subpackage, written against the public API alone."""
