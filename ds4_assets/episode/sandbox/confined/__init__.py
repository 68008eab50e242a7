"""The fork server and its children.

The server imports this folder as a package of its own, so that it holds nothing else of the
project. Imports between these modules are relative for that reason.
"""
