"""Figures for each biome, beside those of all biomes together."""


def by_biome(figures, samples):
    """`samples` holds a list for each biome, and `figures` makes a dict of such a list.

    Each KEY is over all of them. KEY_BIOME is that of one, and KEY_lowest_biome and KEY_highest_biome are the extremes.
    """
    each = {biome: figures(own) for biome, own in samples.items()}
    measured = figures([sample for own in samples.values() for sample in own])
    for key in list(measured):
        values = {f"{key}_{biome}": own[key] for biome, own in each.items()}
        measured |= values | {f"{key}_lowest_biome": min(values.values()), f"{key}_highest_biome": max(values.values())}
    return measured
