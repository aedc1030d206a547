"""A tank, aliens, clouds and flying ledges."""
