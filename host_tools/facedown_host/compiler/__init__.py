"""Games and firmware as a device stores them."""
