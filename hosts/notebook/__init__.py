"""The notebook as a host: `fitscope.show` opens a page on the caller's data, and a widget shows its scene."""
