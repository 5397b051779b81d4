"""Takes the standard streams out of the reach of native libraries, which use them behind Python's back."""

import os

STDIN, STDOUT, STDERR = 0, 1, 2


def take_standard_input() -> int:
    """Returns a private descriptor for it, and leaves an empty one in its place. For a thread that waits to read.

    On Windows, a library that so much as looks at standard input as it loads, as numpy does, would wait behind
    that thread.
    """
    private = os.dup(STDIN)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), STDIN)
    return private


def take_standard_output() -> int:
    """Returns a private descriptor for it. Whatever is printed from now on goes to standard error."""
    private = os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    return private
