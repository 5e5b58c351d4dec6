"""From a generator, a sample, a file or a link to the data that a page fits: source, roles, split, edits."""
