"""uiautomator2's on-device server, which reads the screen far faster than the stock dump and types any text."""
