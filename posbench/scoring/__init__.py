"""From predictions to the counts and tested differences of a report."""
