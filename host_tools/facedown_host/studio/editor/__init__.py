"""The teacher's shelf of games, and the editor.

The page holds a draft, which is only what was typed. Everything that reads it runs here, through
the code that reads files, so the page and a spreadsheet cannot disagree.
"""
