"""A league's PDFs, with a module for each kind of paper."""
