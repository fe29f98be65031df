"""One package in two folders: `engine/podrank` is pure, and `functions/podrank` does the reading and writing.

It cannot be a namespace package. functions-framework names its Flask app after the target, `podrank`, and Flask fails
on a namespace package that has two folders.
"""

from pkgutil import extend_path

__path__ = extend_path(__path__, __name__)
