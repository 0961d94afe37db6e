@echo off
rem Double-click this in Explorer. It starts Kortkveld for the home network; closing the window stops it.
rem It is all ASCII, since cmd reads it in whatever code page the machine has.
setlocal
title Kortkveld
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"

if not exist start.py (
    echo Unpack the zip file first: right-click it and choose Extract All.
    echo Zip-filen ska packas upp innan du startar. Det heter Extrahera alla i Utforskaren.
    echo Zip-filen skal pakkes ut. Velg Pakk ut alle i Filutforsker, og start derfra.
    pause
    exit /b 1
)
uv --version >nul 2>nul
if errorlevel 1 (
    echo Kortkveld needs the program uv, from astral.sh. Press Enter to install it.
    echo Programmet uv saknas. Med Enter installerar du det via astral.sh.
    echo Programmet uv mangler. Med Enter installerer du det fra astral.sh.
    pause >nul
    powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
uv run start.py %*
rem The window would otherwise close on the message.
if errorlevel 1 pause
