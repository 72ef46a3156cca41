"""What a rival plays for. An errand only says what is worth going to; `RunErrands` chooses, and gets there.

To add one, subclass `Errand`, add it to `AnyErrand` in ai/behaviours/errands.py, and list it in assets/ai/rival.toml.
"""
