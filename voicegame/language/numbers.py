"""Small numbers in words."""

from voicegame.bundle import bundled_toml


def in_words(number: int) -> str:
    names: list[str] = bundled_toml("prompts/numbers.toml")["names"]
    if len(names) <= number < 100:
        tens = bundled_toml("prompts/numbers.toml")["tens"][number // 10 - 2]
        return f"{tens}-{names[number % 10]}" if number % 10 else str(tens)
    return names[number] if 0 <= number < len(names) else str(number)


def read_number(word: str) -> int | None:
    numbers = bundled_toml("prompts/numbers.toml")
    if word.isascii() and word.isdigit() and len(word) < 6:
        return int(word)
    known: dict[str, int] = {name: number for number, name in enumerate(numbers["names"])} | numbers["others"]
    return known.get(word)
