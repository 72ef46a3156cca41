"""The TOML examples in the docs. One that begins with a comment naming a file can be fetched by that name."""

import re

from assets import ROOT


def example(file, page="modding.md"):
    text = (ROOT.parent / "docs" / page).read_text(encoding="utf-8")
    (block,) = re.findall(rf"^```toml\n(# {re.escape(file)}\n.*?)^```$", text, re.MULTILINE | re.DOTALL)
    return block


def tuning_folder(folder, name, after_shipped=False):
    """Write the example `mod/NAME` into `folder`, by itself or appended to a copy of the shipped file."""
    shipped = (ROOT / "tuning" / name).read_text(encoding="utf-8") if after_shipped else ""
    (folder / name).write_text(shipped + example(f"mod/{name}"), encoding="utf-8")
    return folder
