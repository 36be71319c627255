"""The process that turns HTML into PDF, and the jobs handed to it."""
