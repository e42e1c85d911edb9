"""Creating a tagger from its options, running it, and saving it."""
