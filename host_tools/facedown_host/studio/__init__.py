"""`facedown studio`: a local web app over a workshop folder.

One process runs the virtual tables and answers the browsers. All slow work, such as compiling a
game or building the report, goes to worker processes, so that no table waits for it.
"""
