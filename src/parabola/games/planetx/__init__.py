"""A tank on a small planet."""
