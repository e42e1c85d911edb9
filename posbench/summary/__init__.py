"""What to say about a report, as tables, charts and sentences that any format can print."""
