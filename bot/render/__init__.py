"""A view in, text or a picture out. Knows nothing of Discord."""
