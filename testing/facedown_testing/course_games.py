"""Games at the size that a course uses, which are both tested and timed."""

TRUST = """rounds = 1
[[step]]
id = "sent"
mover = "a"
choices = "0..100"
[[step]]
id = "back"
mover = "b"
choices = "0..300"
allow = "mine <= 3 * sent"
pay = "100 - sent + back if role == 'a' else 3 * sent - back"
"""
