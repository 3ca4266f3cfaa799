"""R's number formats and console layouts: arrays in, lines of text out."""
