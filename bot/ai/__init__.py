"""The computer: a chart and a random source in, a volley out."""
