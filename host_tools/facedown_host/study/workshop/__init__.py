"""The class loop, run from a folder of team workbooks."""
