"""A class as people: its students, lessons, activities and plays, and how they are saved.

Nothing here knows of the web. `course.Course` is the way in, for the studio and for rehearsals.
"""
