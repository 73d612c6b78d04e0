"""Tables of text, read and written as people save them."""
