"""What opens over the table: your role at the start, the chart, and every role at the end."""
