@echo off
rem Runs Roam from an unpacked archive, on the Java that came with it, or else that of JAVA_HOME or the PATH.
rem ROAM_JAVA_OPTS passes options to Java, such as -Xmx8g, and ROAM_CLASSPATH adds jars of your own models.
setlocal
set "ROAM_HOME=%~dp0.."
set "ROAM_JAVA=java"
if defined JAVA_HOME set "ROAM_JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%ROAM_HOME%\runtime\bin\java.exe" set "ROAM_JAVA=%ROAM_HOME%\runtime\bin\java.exe"

"%ROAM_JAVA%" -version 2>&1 | findstr /r /c:"version .2[5-9]" /c:"version .[3-9][0-9]" >nul
if errorlevel 1 (
  echo roam: found no Java 25 or later. Install Temurin 25 from https://adoptium.net, or set JAVA_HOME to one that you have. 1>&2
  exit /b 1
)

set "ROAM_JARS=%ROAM_HOME%\lib\roam.jar"
if defined ROAM_CLASSPATH set "ROAM_JARS=%ROAM_JARS%;%ROAM_CLASSPATH%"
rem Java stops if two garbage collectors are chosen, so ours gives way to the user's.
set "ROAM_COLLECTOR="
set | findstr /b /i "JAVA_TOOL_OPTIONS= JDK_JAVA_OPTIONS= _JAVA_OPTIONS= ROAM_JAVA_OPTS=" | findstr /r "+UseG1GC +UseParallelGC +UseZGC +UseShenandoahGC +UseEpsilonGC" >nul
if not errorlevel 1 set "ROAM_COLLECTOR=-XX:-UseSerialGC"
set "ROAM_SERVE="
if "%~1"=="serve" set ROAM_SERVE="@%ROAM_HOME%\lib\java-options-serve"
"%ROAM_JAVA%" "@%ROAM_HOME%\lib\java-options" %ROAM_COLLECTOR% %ROAM_SERVE% %ROAM_JAVA_OPTS% -cp "%ROAM_JARS%" org.roamkit.cli.Roam %*
exit /b %errorlevel%
