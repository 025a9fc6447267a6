"""From files and spelling to a weighted word list."""
