"""The vocabulary that everything else shares: corpora, taggers, options, hooks and errors."""
