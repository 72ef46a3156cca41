"""The tables of a biome's `landform` list. The biome that uses each kind explains its values."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, field

from game.tuning.files import Section, Share

Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Area = Annotated[float, Meta(ge=500, le=1e6)]  # square metres of the planet for each
Radius = Annotated[float, Meta(ge=5, le=18)]
Weights = dict[str, Annotated[int, Meta(ge=1, le=100)]]  # how often each prop is drawn
_Span = Annotated[float, Meta(ge=8, le=30)]


class FeatureSettings(Section, frozen=True, tag_field="kind"):
    def named_props(self) -> Iterable[str]:
        """The props that the feature places, so that a wrong name is found before any planet is made."""
        return ()


class MazesSettings(FeatureSettings, frozen=True, tag="mazes"):
    area: Area
    cells: Annotated[int, Meta(ge=3, le=9)]
    wall: str
    heart: str
    colour: Colour

    def named_props(self) -> Iterable[str]:
        return self.wall, self.heart


class ChutesSettings(FeatureSettings, frozen=True, tag="chutes"):
    width: Annotated[float, Meta(ge=4, le=14)]
    depth: Annotated[float, Meta(ge=0, le=2)]
    bend: Annotated[float, Meta(ge=0, le=12)]
    marker: str
    colour: Colour

    def named_props(self) -> Iterable[str]:
        return (self.marker,)


class LakesSettings(FeatureSettings, frozen=True, tag="lakes"):
    area: Area
    radius: tuple[Radius, Radius]
    toughness: Annotated[float, Meta(ge=0, le=100)]
    colour: Colour


class CratersSettings(FeatureSettings, frozen=True, tag="craters"):
    area: Area
    radius: tuple[Radius, Radius]
    lava_share: Share
    colour: Colour


class SquaresSettings(FeatureSettings, frozen=True, tag="squares"):
    width: Annotated[float, Meta(ge=8, le=30)]
    step: Annotated[float, Meta(ge=0.1, le=0.7)]
    tower_share: Annotated[float, Meta(ge=0, le=0.2)] = 0.0
    loose_share: Share = 0.0
    loose_colour: Colour = 0xD03048
    piece_share: Share = 0.0
    pieces: Weights = field(default_factory=dict)

    def named_props(self) -> Iterable[str]:
        return self.pieces


class IslandsSettings(FeatureSettings, frozen=True, tag="islands"):
    radius: tuple[_Span, _Span]
    strait: tuple[_Span, _Span]
    cakes: Annotated[Weights, Meta(min_length=1)]
    centrepieces: Annotated[Weights, Meta(min_length=1)]
    centrepiece_share: Share

    def named_props(self) -> Iterable[str]:
        return *self.cakes, *self.centrepieces


class PocketsSettings(FeatureSettings, frozen=True, tag="pockets"):
    jaw: str

    def named_props(self) -> Iterable[str]:
        return (self.jaw,)


AnyFeature = (
    MazesSettings
    | ChutesSettings
    | LakesSettings
    | CratersSettings
    | SquaresSettings
    | IslandsSettings
    | PocketsSettings
)
