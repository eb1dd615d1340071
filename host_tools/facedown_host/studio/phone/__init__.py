"""All that a student's phone sees and talks to.

`seat` words one seat of a play, and static/phone draws that. Neither knows any game's rules.
"""
