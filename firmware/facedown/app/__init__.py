"""The main loop, the screens that every part uses, and the menu. All that boot needs."""
