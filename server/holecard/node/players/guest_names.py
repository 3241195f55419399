"""A name for a guest who has not chosen one."""

_MOODS = (
    *("Lucky", "Bold", "Calm", "Dapper", "Merry", "Nimble", "Plucky", "Quiet"),
    *("Sly", "Sunny", "Swift", "Witty", "Keen", "Jolly", "Brave", "Cool"),
)
_ANIMALS = (
    *("Otter", "Fox", "Heron", "Lynx", "Panda", "Raven", "Tiger", "Koala"),
    *("Badger", "Falcon", "Gecko", "Moose", "Owl", "Puffin", "Seal", "Wolf"),
)


def guest_name(chance: int) -> str:
    mood, animal = divmod(chance, len(_ANIMALS))
    return f"{_MOODS[mood % len(_MOODS)]} {_ANIMALS[animal]}"
