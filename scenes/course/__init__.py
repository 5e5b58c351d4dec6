"""A course: data files, and slides that are each a link with a caption. docs/site-and-courses.md has the format."""
