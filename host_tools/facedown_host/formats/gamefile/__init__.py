"""Game files: read, checked, and compiled to the tables and text that the device looks up."""
