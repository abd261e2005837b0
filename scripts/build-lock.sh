# shellcheck shell=bash
# Sourced by build. Several first runs may start at once, as in a job array: one builds and the others wait.
#
# They may be on different machines that share this folder, where neither processes, clocks nor the kernel's locks need be
# shared. So the lock is a link to a file that its holder keeps changing, and is free once that has stopped for a while.
lock=target/building
own=building-$HOSTNAME-$$-$RANDOM
patience_s=30

holds_lock() { [[ $(readlink $lock) == "$own" ]]; }

release_lock() {
  [[ -z ${pulse:-} ]] || kill "$pulse" 2>/dev/null || true
  if holds_lock; then rm -f $lock; fi
  rm -f "target/$own"
}

take_lock() {
  local beats=0 holder sign last='' silent_s=0 waited_s=0
  mkdir -p target 2>/dev/null && echo 0 2>/dev/null >"target/$own" || {
    echo "roam: cannot build, since $PWD/target is not writable"
    exit 1
  }
  trap release_lock EXIT
  until ln -sn "$own" $lock 2>/dev/null; do
    holder=$(readlink $lock) || true
    sign=$(cat $lock 2>/dev/null) || true
    if [[ "$holder $sign" == "$last" ]]; then ((++silent_s)); else silent_s=0; fi
    last="$holder $sign"
    if ((silent_s >= patience_s)); then
      [[ -n $holder ]] || { echo "roam: cannot build, since the link $PWD/$lock cannot be made"; exit 1; }
      # Of those who give up on a holder together, only one can delete its file, and only that one frees the lock.
      if [[ -z $sign ]] || rm "target/${holder##*/}" 2>/dev/null; then rm -f $lock; fi
      silent_s=0
    fi
    ((++waited_s != 2)) || echo "Waiting for another build of Roam (${holder#building-})..."
    sleep 1
  done
  while sleep 2 && kill -0 $$ && holds_lock; do echo >>"target/$own" $((++beats)); done >/dev/null 2>&1 &
  pulse=$!
}
