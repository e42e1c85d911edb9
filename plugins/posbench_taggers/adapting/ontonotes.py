"""What a model has seen that was trained on OntoNotes, and trained or tuned on its dev split."""

# WSJ sections 00 and 01 (wsj-sample) are in the dev split, 15 to 18 and 20 (conll2000) in train.
ONTONOTES = ("wsj-sample", "conll2000", "OntoNotes")
