@echo off
rem Double-click this in Explorer. It starts Kortkveld for the home network; closing the window stops it.
setlocal
chcp 65001 >nul
title Kortkveld
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"

if not exist start.py (
    echo Unpack the zip file first: right-click it and choose Extract All.
    echo Packa upp zip-filen först: högerklicka på den och välj Extrahera alla.
    echo Pakk ut zip-filen først: høyreklikk på den og velg Pakk ut alle.
    pause
    exit /b 1
)
uv --version >nul 2>nul
if errorlevel 1 (
    echo Kortkveld needs the program uv, from astral.sh. Press a key to install it.
    echo Kortkveld behöver programmet uv, från astral.sh. Tryck på en tangent för att installera det.
    echo Kortkveld trenger programmet uv, fra astral.sh. Trykk en tast for å installere det.
    pause >nul
    powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
uv run start.py %*
rem The window would otherwise close on the message.
if errorlevel 1 pause
