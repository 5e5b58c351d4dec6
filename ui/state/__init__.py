"""The settings of a view: what they are, where they are kept, and how they travel in links."""
