import re
from pathlib import Path

from tools.reference import ROOT, generated


def test_the_settings_file_and_the_tables_are_those_of_the_code():
    for path, text in generated().items():
        assert path.read_text() == text, "run `python -m tools.reference`"


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text()):
            assert Path(page.parent, target).exists(), f"{page.name} links to {target}"
