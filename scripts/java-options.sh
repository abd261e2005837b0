# shellcheck shell=sh
# Sourced before Java starts, for what depends on the user's environment. It sets the locale, and $collector, which goes
# after java-options. It needs nothing on the PATH.

# Java can neither open nor print a name with an accent in the plain C locale. It falls back to that one, silently, if
# LANG or any LC_ variable names a locale that is not installed; `locale` then complains.
for fallback in C.UTF-8 en_US.UTF-8 C.UTF-8; do
  case $(command -p locale charmap 2>&1) in
    '' | *' '* | ANSI_X3.4-1968 | *ASCII) { export LC_ALL=$fallback; } 2>/dev/null ;;
    *) break ;;
  esac
done

# Java stops if two garbage collectors are chosen, so ours gives way to the user's, even to one in a file of options.
chosen="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${ROAM_JAVA_OPTS:-}"
for word in $chosen; do
  case $word in @*) file=${word#@} ;; -XX:VMOptionsFile=* | -XX:Flags=*) file=${word#*=} ;; *) continue ;; esac
  [ -f "$file" ] || continue
  while read -r line || [ -n "$line" ]; do chosen="$chosen ${line%%#*}"; done <"$file"
done
case $chosen in
  *+UseG1GC* | *+UseParallelGC* | *+UseZGC* | *+UseShenandoahGC* | *+UseEpsilonGC*) collector=-XX:-UseSerialGC ;;
  *) collector=-XX:+UseSerialGC ;;
esac
