"""The Facedown firmware: the same files run on a Pico and in the simulator."""

VERSION = "0.2.0"
