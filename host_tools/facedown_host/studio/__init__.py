"""`facedown studio`: a local web app over a class's folder.

One process holds the class and answers the browsers. All slow work, such as compiling a game or
writing the log, goes to worker processes, so that no phone waits for it.
"""
