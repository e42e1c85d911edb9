"""What the adapters of other people's taggers share."""
