"""Spreadsheets and Gambit files. Data goes one way, from bytes to cells to a table.

bytes to cells    `delimited`, `xlsx` and `ods` each give rows of text, and `sheet` picks one
cells to a table  `read` picks `grid` or `long_form`; `settings` and `cells` read the text
writing           `write`, through the same three modules
"""
