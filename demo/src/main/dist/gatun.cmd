@echo off
rem Runs the demo on the Java runtime in this folder.
"%~dp0runtime\bin\java.exe" "@%~dp0demo\jvm.options" %JAVA_OPTS% -cp "%~dp0jars\*;%~dp0demo\*" dev.gatun.demo.DistCommands %*
exit /b %errorlevel%
