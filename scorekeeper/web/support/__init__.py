"""What every page needs: cookies, errors, limits, static files and addresses."""
