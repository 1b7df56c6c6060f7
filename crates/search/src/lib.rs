//! Runs random soups to their end, and counts the objects that they leave.
