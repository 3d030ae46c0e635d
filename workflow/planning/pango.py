"""WeasyPrint needs Pango, which pip cannot install."""

import contextlib
import io
import platform

from ekthesi.workflow.errors import InputError

DEBIAN = "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
INSTALL_PANGO = {
    "Darwin": "brew install pango\nIf it is installed, this Python is not Homebrew's and must be told where to look:\n"
    '  export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"',
    "Windows": f"wsl --install, then work inside WSL, starting with: {DEBIAN}",
}


def check_pango() -> None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint's own advice is a page of links
            import weasyprint  # noqa: F401
    except OSError:
        install = INSTALL_PANGO.get(platform.system(), f"{DEBIAN}   (Debian, Ubuntu, WSL)")
        raise InputError(f"The PDFs need Pango, which was not found. Install it with:\n  {install}") from None
