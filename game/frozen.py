"""Classes of plain values that cannot change."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """The same as `@dataclass(frozen=True)`, for the classes that the first screen imports.

    `dataclass` compiles six methods for each class, which is slow. Three of them are ready here.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or it would take as long again to invent one
    made: Any = dataclass(frozen=True, repr=False, eq=False)(cls)
    compared = attrgetter(*(each.name for each in fields(made) if each.compare))

    def equal(self: T, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def shown(self: T) -> str:
        values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(made))
        return f"{type(self).__qualname__}({', '.join(values)})"

    made.__eq__, made.__hash__, made.__repr__ = equal, lambda self: hash(compared(self)), shown
    return cls
