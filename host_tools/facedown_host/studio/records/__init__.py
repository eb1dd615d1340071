"""What a class did: the debrief on the projector, the report, and the records to keep."""
