"""Everything printed: the layout of each page, and the engine that makes PDFs."""
