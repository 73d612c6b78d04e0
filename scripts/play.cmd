@echo off
rem Sets up whatever is missing, then runs voicegame with the same arguments.
setlocal
set "PATH=%PATH%;%USERPROFILE%\.local\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"
set "GET=winget install --exact --silent --accept-source-agreements --accept-package-agreements --id"

uv --version >nul 2>nul
if errorlevel 1 (
  echo set-up: installing uv 1>&2
  %GET% astral-sh.uv
)
uv --version >nul 2>nul
if errorlevel 1 (
  echo set-up: could not install uv. See https://docs.astral.sh/uv/ 1>&2
  exit /b 2
)
rem onnxruntime crashes on a runtime older than 14.40, which many programs leave behind.
powershell -NoProfile -Command "exit [int]((Get-Item -ErrorAction Ignore $env:SystemRoot\System32\msvcp140.dll).VersionInfo.FileMinorPart -lt 40)"
if errorlevel 1 (
  echo set-up: installing the Visual C++ runtime, which the speech libraries need 1>&2
  %GET% Microsoft.VCRedist.2015+.x64
)
rem Windows on Arm runs this Python too, and the speech libraries have wheels only for it.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.12-windows-x86_64"
uv run --project "%~dp0.." --frozen --no-dev --compile-bytecode voicegame %*
