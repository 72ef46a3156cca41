"""Rules for the shape of the source that no linter checks, and links in the docs."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

from tests.support.programs import ROOT

SOURCES = [path for package in ("ai", "game", "netcode") for path in (ROOT / package).rglob("*.py")]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_modules_import_each_other_even_for_types():
    modules, graph = set(map(name_of, SOURCES)), {}
    for path in SOURCES:
        imports = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom)]
        names = {
            name for node in imports for alias in node.names for name in (node.module, f"{node.module}.{alias.name}")
        }
        graph[name_of(path)] = names & modules - {name_of(path)}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)  # it raises on a cycle, and names it


def test_a_folder_can_be_taken_in_at_a_glance():
    sizes = Counter(path.parent for path in SOURCES if path.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > 20] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_source_path_in_the_docs_leads_somewhere():
    broken = []
    for page in PAGES:
        text = page.read_text("utf-8")
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, file, anchor))
        paths = re.findall(r"`((?:ai|game|netcode|tests)/[\w/.]*)`", text)
        broken += [(page.name, path) for path in paths if not (ROOT / path).exists()]
    assert broken == []
