"""Pages and the API: read the request, call one function, render."""
