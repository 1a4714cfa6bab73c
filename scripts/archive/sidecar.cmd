@echo off
rem Runs Sidecar from its archive, on the Java runtime that came with it.
setlocal
set "SIDECAR_LAUNCHER=%~f0"
"%~dp0runtime\bin\java.exe" "@%~dp0jvm.options" "-XX:AOTCache=%~dp0sidecar.aot" %SIDECAR_JAVA_OPTIONS% -cp "%~dp0sidecar.jar" dev.sidecar.cli.Main %*
exit /b %errorlevel%
