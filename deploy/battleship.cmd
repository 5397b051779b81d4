@echo off
rem Keeps the bot running on Windows. docs\windows.md says how to start it with the machine.
cd /d "%~dp0.."

:start
.venv\Scripts\battleship run
set code=%errorlevel%
if %code% equ 0 exit /b 0
rem No restart cures a refused token or a bad setting.
if %code% equ 77 goto give_up
if %code% equ 78 goto give_up

rem Discord resets the token of a bot that connects 1,000 times in a day.
.venv\Scripts\python -c "import time; print('Starting again in two minutes.', flush=True); time.sleep(120)" || goto give_up
goto start

:give_up
pause
exit /b %code%
