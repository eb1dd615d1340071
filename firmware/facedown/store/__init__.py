"""What the device keeps in flash. docs/formats.md describes each file."""
