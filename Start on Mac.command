#!/bin/sh
# Double-click this in Finder. It starts Kortkveld for the home network; closing the window stops it.
cd "$(dirname "$0")" || exit
PATH=$PATH:$HOME/.local/bin

if ! command -v uv >/dev/null; then
    echo "Kortkveld needs the program uv, from astral.sh. Press Return to install it."
    echo "Kortkveld behöver programmet uv, från astral.sh. Tryck på Retur för att installera det."
    echo "Kortkveld trenger programmet uv, fra astral.sh. Trykk Retur for å installere det."
    read -r _ || exit
    curl -LsSf https://astral.sh/uv/install.sh | sh
fi
exec uv run start.py "$@"
