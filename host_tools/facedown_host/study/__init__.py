"""From plays on a device to an answer: the log, the report and the workshop."""
