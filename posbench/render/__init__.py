"""From a report to tables, pages and figures."""
