"""Spreadsheets and Gambit files, read into what a game file would hold."""
