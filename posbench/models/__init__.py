"""From a name and options to a tagger, and from a tagger to a saved model and back."""
