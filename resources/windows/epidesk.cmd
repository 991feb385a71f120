@echo off
rem The command line, on the Node that is inside Electron.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\EpiDesk.exe" "%~dp0..\resources\app\bin\epidesk.js" %*
exit /b %errorlevel%
