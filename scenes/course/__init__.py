"""A course: a folder of data files, and slides that are each a link with a caption. docs/courses.md has the format."""
