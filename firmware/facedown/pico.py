"""Runs the application on a real board. Importing this does not return."""

import os
import time

import machine

from facedown.app.loop import Loop
from facedown.app.memory import HEAP_STEPS
from facedown.store.files import Files

Loop(machine, time, Files(os, open), os.urandom, HEAP_STEPS).run()
