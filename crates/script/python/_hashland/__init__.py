"""The Python side of the connection to hashland. Scripts use it only through the golly module."""
