@echo off
rem Double-click this file on Windows to start the site. docs\install.md has the steps.
setlocal DisableDelayedExpansion
title Bowling Scorekeeper
if not exist "%~dp0run.py" goto not_unzipped

rem First where python.org puts its x64 Pythons, which have all the libraries, even on an ARM computer.
rem The oldest that will do is taken, as libraries can take months to reach a new Python.
set "PYTHON="
for /l %%V in (11,1,30) do (
  call :try "%LOCALAPPDATA%\Programs\Python\Python3%%V\python.exe"
  call :try "%LOCALAPPDATA%\Python\pythoncore-3.%%V-64\python.exe"
  call :try "%ProgramFiles%\Python3%%V\python.exe"
)
call :try py -3
call :try python
if not defined PYTHON goto no_python

%PYTHON% "%~dp0run.py" --open %*
if "%ERRORLEVEL%"=="0" exit /b 0
echo.
echo The site is not running. The reason is above.
goto stop

:try
if defined PYTHON exit /b
rem Only a real Python answers 42. The "python" that comes with Windows is an advertisement for the Store.
%* -c "import sys; sys.exit(42 if sys.version_info >= (3, 11) else 1)" <nul >nul 2>nul
if "%ERRORLEVEL%"=="42" set PYTHON=%*
exit /b

:not_unzipped
echo This file cannot start from inside the zip, or away from the folder that it came in.
echo Right-click the zip, choose Extract All, and double-click this file in the new folder.
goto stop

:no_python
echo Bowling Scorekeeper needs Python 3.11 or newer, which is free.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.

:stop
echo.
pause
exit /b 1
