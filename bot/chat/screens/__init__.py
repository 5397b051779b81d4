"""Views in, screens out."""
