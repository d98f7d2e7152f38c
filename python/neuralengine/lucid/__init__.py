"""The models that make lucid worlds: a director, an image model and a depth model.

They need the package's extra, neuralengine[lucid]. The program `lucid` runs them through __main__.py.
"""
