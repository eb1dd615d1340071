"""All the device's own words, from opening a game to leaving it."""

from facedown.ui.words import DEFAULT_WORDS as DEFAULT_WORDS
