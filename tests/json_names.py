"""Every JSON event's name and keys, worked out from the classes. `python -m tests.json_names` prints them."""

import pkgutil
from importlib import import_module

from msgspec import inspect

import lanfox
from lanfox.events import Event


def keys_in(kind, path=""):
    """Such as `members[].name`."""
    match kind:
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
            for field in kind.fields:
                yield (key := f"{path}.{field.encode_name}".lstrip("."))
                yield from keys_in(field.type, key)
        case inspect.UnionType():
            for option in kind.types:
                yield from keys_in(option, path)
        case inspect.CollectionType():
            yield from keys_in(kind.item_type, f"{path}[]")
        case inspect.DictType():
            yield from keys_in(kind.value_type, f"{path}[]")


def lines():
    for module in pkgutil.walk_packages(lanfox.__path__, "lanfox."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    kinds = [inspect.type_info(e) for e in Event.__subclasses__() if e.__module__.startswith("lanfox.")]
    return sorted(" ".join([f"{kind.tag}:", *keys_in(kind)]) for kind in kinds)


if __name__ == "__main__":
    print(*lines(), sep="\n")
