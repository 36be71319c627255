"""Where things are kept, and what the environment says about this installation."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_INSTALLED = (_PACKAGE / "templates").is_dir()
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent
TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"


@dataclass(frozen=True)
class Settings:
    instance: Path
    database_url: str | None = None
    public_url: str | None = None

    @classmethod
    def from_environment(cls) -> "Settings":
        default = platformdirs.user_data_path("scorekeeper", False) if _INSTALLED else _ASSETS / "instance"
        return cls(
            instance=Path(os.environ.get("SCOREKEEPER_INSTANCE") or default).expanduser().resolve(),
            database_url=os.environ.get("SCOREKEEPER_DATABASE_URL") or None,
            public_url=os.environ.get("SCOREKEEPER_PUBLIC_URL", "").rstrip("/") or None,
        )

    def secret(self) -> str:
        """The key that signs cookies, made on first use."""
        path = self.instance / "secret"
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=self.instance, delete=False) as file:
                file.write(secrets.token_hex(32))
            os.replace(file.name, path)
        return path.read_text()
