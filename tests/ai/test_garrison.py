"""The garrison, against a host's own weapons and species."""

import pytest

from ai.population.garrison import Troop, load_garrison
from game.core.errors import BadSettings
from game.tuning.overrides import Overrides

HATPIN = '[[weapons]]\nname = "Hatpin"\nmodel = "rifle"\nmode = "single"\ninterval = 1.2'
KNAVE = '[knave]\nhealth = 1\nmodel = "card_soldier"'


def troops(species, weapon):
    return f"troops = [\n  {{ species = {species}, weapons = [{weapon}] }},\n]"


def garrison_with(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)
    return load_garrison(Overrides(folder))


def test_a_host_arms_their_own_species_with_their_own_weapons(tmp_path):
    species = KNAVE + '\nai_profile = "grunt"'
    garrison = garrison_with(tmp_path, weapons=HATPIN, species=species, garrison=troops("Knave", "hatpin"))
    assert garrison.troops == [Troop("knave", ["Hatpin"])]
    assert garrison.sizes == load_garrison(Overrides(None)).sizes


@pytest.mark.parametrize(
    ("files", "blamed", "words"),
    [
        ({"weapons": HATPIN}, "weapons.toml, line 1", "lack `Burst rifle`, which NPCs carry"),
        ({"weapons": HATPIN, "garrison": "replace_seconds = 1"}, "weapons.toml, line 1", "lack `Burst rifle`"),
        ({"weapons": "\n[weapons.Blade]\nname = 'Vorpal'"}, "weapons.toml, line 2", "lack `Blade`"),
        ({"weapons": HATPIN, "garrison": troops("grunt", "Blade")}, "garrison.toml, line 2", "Write one of Hatpin"),
        ({"garrison": troops("player", "Blade")}, "garrison.toml, line 2", "one of grunt, droid"),
        ({"species": KNAVE, "garrison": troops("knave", "Blade")}, "species.toml, line 1", "needs an `ai_profile`"),
        ({"species": "[droid]\nai_profile = 'robot'"}, "species.toml, line 2", "one of droid, grinner, grunt"),
    ],
)
def test_a_mistake_is_blamed_on_the_hosts_file_that_caused_it(tmp_path, files, blamed, words):
    with pytest.raises(BadSettings) as caught:
        garrison_with(tmp_path, **files)
    assert str(caught.value).startswith(str(tmp_path / blamed))
    assert words in str(caught.value)
