"""Values that their declarations allow, as often as not at the very edge. `dice` is a `random.Random`."""

from functools import cache

import msgspec
import numpy as np
from msgspec import inspect as shapes

WORDS = ["", "Alice", "meadow", "../meadow", "Zoë 李雷", "\x1b[2J\n\u202e", "%s {0} \1red\1", "x" * 300, "a\u0301" * 40]
WHOLE = [0, 1, -1, 2, 255, 256, 2**15, 2**31, 2**32, 2**48, 2**63 - 1, 2**64 - 1, -(2**63)]
REAL = [0.0, 5e-324, 1e-200, 1e-9, 0.5, 1.0, -1.0, 30.0, 1e3, 999_999.0, 1e300, float("inf"), float("nan")]

shape_of = cache(shapes.type_info)


def arbitrary(shape, dice, words=WORDS):
    """Plain data of this shape. Only a struct's own `__post_init__` may refuse it."""
    match shape:
        case shapes.StructType():
            fields = {field.encode_name: arbitrary(field.type, dice, words) for field in shape.fields}
            if shape.array_like:
                return [shape.tag] * bool(shape.tag) + list(fields.values())
            return fields | ({shape.tag_field: shape.tag} if shape.tag else {})
        case shapes.UnionType():
            return arbitrary(dice.choice(shape.types), dice, words)
        case shapes.TupleType():
            return [arbitrary(item, dice, words) for item in shape.item_types]
        case shapes.ListType() | shapes.VarTupleType():
            return [arbitrary(shape.item_type, dice, words) for _ in range(_size(shape, dice))]
        case shapes.DictType():
            keys = [arbitrary(shape.key_type, dice, words) for _ in range(_size(shape, dice))]
            return {key: arbitrary(shape.value_type, dice, words) for key in keys}
        case shapes.StrType():
            return dice.choice(words)[: shape.max_length].ljust(shape.min_length or 0, "x")
        case shapes.BytesType():
            return dice.randbytes(_size(shape, dice))
        case shapes.IntType():
            return _number(shape, dice, WHOLE, lambda bound, way: bound + way, dice.randrange(12))
        case shapes.FloatType():
            return _number(
                shape, dice, REAL, lambda bound, way: float(np.nextafter(bound, way * np.inf)), dice.random()
            )
        case shapes.EnumType():
            return dice.choice(list(shape.cls)).value
        case shapes.LiteralType():
            return dice.choice(shape.values)
        case shapes.BoolType():
            return dice.random() < 0.5
        case shapes.NoneType():
            return None
    raise NotImplementedError(shape)


def message_of(kinds, dice, words=WORDS):
    """A message of this class, or union of classes."""
    while True:
        try:
            return msgspec.convert(arbitrary(shape_of(kinds), dice, words), kinds, builtin_types=(bytes,))
        except msgspec.ValidationError:
            continue


def bent(value, dice, share, shape=None):
    """A struct with about this share of its numbers and words changed, as far as its own rules allow."""
    shape = shape or shape_of(type(value))
    if isinstance(value, msgspec.Struct):
        for _ in range(3):
            fields = shape_of(type(value)).fields
            try:
                return type(value)(*(bent(getattr(value, field.name), dice, share, field.type) for field in fields))
            except ValueError:
                share /= 3
        return value
    if isinstance(value, list):
        return [bent(item, dice, share, shape.item_type) for item in value]
    if isinstance(value, tuple):
        return tuple(bent(item, dice, share, kind) for item, kind in zip(value, shape.item_types, strict=True))
    if isinstance(value, dict):
        return {key: bent(item, dice, share, shape.value_type) for key, item in value.items()}
    if dice.random() >= share or value is None:
        return value
    return shape.cls(arbitrary(shape, dice)) if isinstance(shape, shapes.EnumType) else arbitrary(shape, dice)


def scramble(words, fields, dice, share):
    """Change this share of a row of words, each within its width on the wire."""
    for index, (width, signed) in enumerate(zip(fields["width"].tolist(), fields["signed"].tolist(), strict=True)):
        if dice.random() >= share:
            continue
        if width == 64:
            real = np.float64(dice.choice(REAL) * dice.choice([1, 1, -1])).view(np.int64)
            words[index] = dice.choice([real, real, dice.randrange(-1, 9), min(dice.choice(WHOLE), 2**63 - 1)])
        else:
            low, high = (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)
            words[index] = dice.choice([low, high, 0, min(dice.randrange(6), high), dice.randint(low, high)])


def damaged(data, dice):
    """With a few bytes changed, lost or repeated."""
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 1, 1, 1, 4, 4096])
        data[start:end] = dice.choice([b"", b"\0", b"\xff", dice.randbytes(1), data[start:end] * 2])
    return bytes(data)


def _size(shape, dice):
    least, most = shape.min_length or 0, 1000 if shape.max_length is None else shape.max_length
    return min(max(dice.choice([0, 1, 1, 2, 3, 9]), least), most)


def _number(shape, dice, edges, step, usual):
    low = shape.ge if shape.gt is None else step(shape.gt, 1)
    high = shape.le if shape.lt is None else step(shape.lt, -1)
    allowed = [n for n in [*edges, usual] if (low is None or n >= low) and (high is None or n <= high)]
    bounds = [type(usual)(bound) for bound in (low, high) if bound is not None]
    return dice.choice(bounds if bounds and (not allowed or dice.random() < 0.5) else allowed)
