"""Positions with one question, "where is the best shot?": their answers, their reasons and where they come from."""
