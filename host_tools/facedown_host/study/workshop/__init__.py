"""One turn of the class loop, from a folder of team workbooks."""
