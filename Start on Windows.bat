@echo off
rem Double-click this file on Windows to start the site. docs\install.md has the steps.
setlocal DisableDelayedExpansion
title Bowling Scorekeeper
if not exist "%~dp0run.py" goto not_unzipped

rem The x64 Python comes first, even on an ARM computer, as only it has all the libraries.
set "PYTHON="
set "WANTED='AMD64' in sys.version"
call :find
set "WANTED=True"
call :find
if not defined PYTHON goto no_python

%PYTHON% "%~dp0run.py" --open %*
if "%ERRORLEVEL%"=="0" exit /b 0
echo.
echo The site is not running. The reason is above.
goto stop

:find
rem Where python.org puts Python. The oldest that will do comes first, as libraries can take months to reach a new one.
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~F\python.exe"
for /d %%F in ("%LOCALAPPDATA%\Python\pythoncore-3*") do call :try "%%~F\python.exe"
for /d %%F in ("%ProgramFiles%\Python3*") do call :try "%%~F\python.exe"
call :try py -3
call :try python
exit /b

:try
if defined PYTHON exit /b
rem Only a real Python answers 42. The "python" that comes with Windows is an advertisement for the Store.
%* -c "import sys; sys.exit(42 if sys.version_info >= (3, 11) and %WANTED% else 1)" <nul >nul 2>nul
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
