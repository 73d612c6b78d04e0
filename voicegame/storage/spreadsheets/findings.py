"""What is wrong with a file: errors stop play, and warnings don't."""

from dataclasses import dataclass, field

from voicegame.notices import Problem


@dataclass
class Findings:
    errors: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)

    def error(self, row: int, cause: str) -> None:
        self.errors.append((row, cause))

    def warn(self, row: int, cause: str) -> None:
        self.warnings.append((row, cause))

    def insist(self, file: str) -> None:
        """Raise the first error, if there is one."""
        if self.errors:
            row, cause = min(self.errors, key=lambda error: error[0])
            raise Problem("files.unplayable", file=file, row=row, cause=cause)
