"""What several models share, on bare arrays: least squares, R's random stream, orderings."""
