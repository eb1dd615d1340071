"""Runs the application on a real board. Importing this does not return."""

import os
import time

import machine

from facedown.app.loop import Loop
from facedown.app.memory import collect
from facedown.store.files import Files

Loop(machine, time, Files(os, open), os.urandom, collect).run()
