"""The official MicroPython image on an emulated Pico. `board/` models its hardware."""
