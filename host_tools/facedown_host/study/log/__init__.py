"""The log as a spreadsheet: its columns, pulling plays into it, and reading them back."""
