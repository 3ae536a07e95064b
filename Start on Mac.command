#!/bin/sh
# Double-click this file on a Mac to start the site. docs/install.md has the steps.

stop() {
  printf '\n%s\nPress Return to close this window.\n' "$1"
  read -r _
  exit 1
}

here=$(dirname "$0")
[ -f "$here/run.py" ] || stop "This file must stay in the folder that it came in, beside run.py. Put it back, and try again."

# Where python.org, Homebrew and MacPorts put Python, in case Terminal has not been told.
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin:/opt/local/bin

# The oldest that will do, as libraries can take months to reach a new Python.
# Never plain python3: Apple's is too old, or only an offer to install its developer tools.
for minor in $(seq 11 30); do
  for python in "python3.$minor" "/Library/Frameworks/Python.framework/Versions/3.$minor/bin/python3"; do
    if "$python" -c "" </dev/null >/dev/null 2>&1; then
      "$python" "$here/run.py" --open "$@" || stop "The site is not running. The reason is above."
      exit 0
    fi
  done
done

stop "Bowling Scorekeeper needs Python 3.11 or newer, which is free.
Install it from https://www.python.org/downloads/ and then double-click this file again."
